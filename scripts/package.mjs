// Packs what `npm run build` has built into logit-lab.vsix.
import { createVSIX } from '@vscode/vsce';

await createVSIX({
  packagePath: 'logit-lab.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
