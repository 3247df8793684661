// Keeps the page's text and meters up to date.
import { DASH, MAX_HEALTH } from '../rules/hero';
import type { Game } from '../rules/state';
import { WAVES } from '../rules/waves';
import { BLAST } from '../rules/weapons';

const element = (id: string) => document.getElementById(id) as HTMLElement;
const count = new Intl.NumberFormat('en').format;

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const fill = (id: string, share: number) => element(id).style.setProperty('--fill', `${100 * Math.min(share, 1)}%`);

/** An empty title hides the banner. */
export function showBanner(title: string, text = ''): void {
  element('banner').hidden = title === '';
  write('title', title);
  write('text', text);
}

export function showGame({ time, outcome, hero, weapons, enemies, waves }: Game): void {
  write('wave', `${waves.number}/${WAVES.length}`);
  write('alive', count(enemies.alive));
  write('slain', count(enemies.slain));
  fill('health', hero.health / MAX_HEALTH);
  fill('dash', (time - hero.dashedAt) / DASH.cooldown);
  fill('blast', (time - weapons.threwAt) / BLAST.cooldown);
  document.body.classList.toggle('hurt', hero.isHurt);
  element('restart').hidden = outcome === null;

  const score = `${count(enemies.slain)} slain in ${Math.round(time)} seconds.`;
  if (outcome) showBanner(outcome === 'won' ? 'Victory' : 'Overrun', score);
  else if (time > 0) showBanner('');
  else showBanner('Horde', 'Survive every wave. The amber plate shuts the keep’s door. Move to begin.');
}
