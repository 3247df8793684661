// Joins the rules to the controls and the drawing, and runs the frame loop.
import { createControls } from './controls';
import { advance, createGame } from './rules/game';
import { WAVES } from './rules/waves';
import { createEffects } from './view/effects';
import { createFigures } from './view/figures';
import { showBanner, showGame } from './view/hud';
import { createScenery } from './view/scenery';
import { createStage } from './view/stage';

async function run(): Promise<void> {
  const asked = Number(new URLSearchParams(location.search).get('wave'));
  const game = await createGame({
    wave: WAVES[asked - 1] ? asked : 1,
    threads: crossOriginIsolated ? Math.min(Math.ceil(navigator.hardwareConcurrency / 2), 4) : 1,
  });
  const stage = createStage(game);
  const controls = createControls(game, stage.pick);
  const parts = [createScenery, createFigures, createEffects].map((create) => create(game, stage.scene));

  let last: number | undefined;
  stage.renderer.setAnimationLoop((now) => {
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    controls.poll();
    if (game.outcome && controls.wantsRestart()) {
      stage.renderer.setAnimationLoop(null);
      location.reload();
    }
    advance(game, controls.wereTouched() ? seconds : 0, controls.read);
    for (const draw of parts) draw(seconds);
    stage.render(seconds);
    showGame(game);
  });
}

run().catch((error) => {
  showBanner('Could not start', error.message);
  throw error;
});
