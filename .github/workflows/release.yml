name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Compare the tag with the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      # A marketplace shows only pictures and links that have a full address.
      - run: >-
          npx vsce package --no-dependencies --allow-missing-repository --out extension.vsix
          --baseContentUrl "https://github.com/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME"
          --baseImagesUrl "https://github.com/$GITHUB_REPOSITORY/raw/$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: vsix
          path: extension.vsix

  publish:
    name: Publish to ${{ matrix.name }}
    needs: package
    runs-on: ubuntu-latest
    environment: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: the Marketplace
            tool: '@vscode/vsce@3.9.2'
            token: VSCE_PAT
          - name: Open VSX
            tool: ovsx@1.4.0
            token: OVSX_PAT
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: vsix
      - run: npx --yes "$TOOL" publish --packagePath extension.vsix --skip-duplicate --pat "$TOKEN"
        env:
          TOOL: ${{ matrix.tool }}
          TOKEN: ${{ secrets[matrix.token] }}
