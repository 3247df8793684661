// Loads the playground apart from this file, so that whatever stops it from starting can be shown.
import { showFailure } from './hud.js';

import('./app.js')
  .then(({ run }) => run())
  .catch((error) => showFailure(`The playground could not start. ${error.message}`));
