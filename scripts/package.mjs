// Packs what `npm run build` has built into logit-lab.vsix.
import { createVSIX } from '@vscode/vsce';

await createVSIX({
  packagePath: 'logit-lab.vsix',
  dependencies: false,
  allowMissingRepository: true,
  // An extension's page shows only pictures and links that are on the web, which the README's are not.
  readmePath: 'docs/extension-page.md',
});
