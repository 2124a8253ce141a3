/** Fills `{{name}}`, and `{{name|fallback}}` where the value is empty. Values are never searched for slots. */
export function fillTemplate(template: string, values: Record<string, string>): string {
  return template.replace(
    /\{\{(\w+)(?:\|(.*?))?\}\}/g,
    (_slot, name: string, fallback?: string) => values[name] || (fallback ?? ''),
  );
}
