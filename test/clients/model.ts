import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

/** What the model does next: call a tool, or end its turn with words. */
export type Step = { tool: string; input: object | string } | { say: string };

/** A function chooses its step from what the client has sent. */
export type Script = (Step | ((request: Request) => Step))[];

export interface Request {
  /** Every string of the request outside its tool list, joined. */
  text: string;
  tools: string[];
  model: string;
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

const namedEvent = (event: { type: string }) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

function openAiEvents(step: Step, id: string) {
  const delta =
    'say' in step
      ? { content: step.say }
      : {
          tool_calls: [
            {
              index: 0,
              id,
              type: 'function',
              function: { name: step.tool, arguments: JSON.stringify(step.input) },
            },
          ],
        };
  const chunk = (choice: object, rest = {}) =>
    `data: ${JSON.stringify({ id, object: 'chat.completion.chunk', model: 'm', choices: [{ index: 0, ...choice }], ...rest })}\n\n`;
  return [
    chunk({ delta: { role: 'assistant', ...delta } }),
    chunk(
      { delta: {}, finish_reason: 'say' in step ? 'stop' : 'tool_calls' },
      { usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 } },
    ),
    'data: [DONE]\n\n',
  ];
}

function anthropicEvents(step: Step, id: string) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] =
    'say' in step
      ? [
          { type: 'text', text: '' },
          { type: 'text_delta', text: step.say },
        ]
      : [
          { type: 'tool_use', id, name: step.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(step.input) },
        ];
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'm', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'say' in step ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ].map(namedEvent);
}

function responsesEvents(step: Step, id: string) {
  const call = (name: string, input: object | string) =>
    typeof input === 'string'
      ? { type: 'custom_tool_call', call_id: id, name, input }
      : { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) };
  const item =
    'say' in step
      ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: step.say }] }
      : call(step.tool, step.input);
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id } },
  ].map(namedEvent);
}

function geminiEvents(step: Step) {
  const part = 'say' in step ? { text: step.say } : { functionCall: { name: step.tool, args: step.input } };
  const candidate = { content: { role: 'model', parts: [part] }, finishReason: 'STOP' };
  return [`data: ${JSON.stringify({ candidates: [candidate] })}\n\n`];
}

const APIS: [route: RegExp, events: (step: Step, id: string) => string[]][] = [
  [/^\/v1\/messages(?:\?|$)/, anthropicEvents],
  [/^\/v1\/chat\/completions(?:\?|$)/, openAiEvents],
  [/^\/v1\/responses$/, responsesEvents],
  [/^\/v1beta\/models\/[^/]+:streamGenerateContent/, geminiEvents],
];

let replies = 0;

/** Stands in for a model's HTTP API on loopback: it records each request and answers from a script. */
export class Model {
  readonly requests: Request[] = [];
  private readonly server = http.createServer((request, response) => void this.answer(request, response));

  constructor(private readonly script: Script) {}

  /** Returns the server's address. */
  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: http.IncomingMessage, response: http.ServerResponse) {
    const [, eventsOf] = APIS.find(([route]) => route.test(request.url ?? '')) ?? [];
    if (!eventsOf) return response.writeHead(404).end();
    const { tools = [], ...body } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    // A request without tools asks for a title or the like, and is no turn of the task.
    if (tools.length > 0) {
      this.requests.push({
        text: stringsIn(body).join('\n'),
        tools: tools.map(
          (tool: { name?: string; function?: { name: string } }) => tool.name ?? tool.function?.name,
        ),
        model: body.model,
      });
    }
    const next = (tools.length > 0 && this.script.shift()) || { say: 'Done.' };
    const step = typeof next === 'function' ? next(this.requests.at(-1)!) : next;
    const events = eventsOf(step, `call_${(replies += 1)}`);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
  }
}
