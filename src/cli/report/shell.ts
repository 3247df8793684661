// The page before anything is on it, with its style.

/** Pixels. Each chart is drawn at both widths and the style shows one, since scaling a chart would scale its text. */
export const CHART_WIDTHS = { narrow: 316, wide: 500 };

export const SHELL = `<!doctype html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>bitecs-character report</title>
<style>
  :root { color-scheme: light dark; --page: #f4f5f8; --card: #fff; --text: #1c2430; --muted: #566173;
    --rule: #e0e4eb; --accent: #2563c9; --tail: #a9c3ee; --budget: #c8372d; --void: #e8ebf0; }
  @media (prefers-color-scheme: dark) {
    :root { --page: #11151c; --card: #1b212b; --text: #e6eaf1; --muted: #a3adbd;
      --rule: #323b49; --accent: #6ea3f7; --tail: #44618f; --budget: #ff8a80; --void: #7b8596; }
  }
  body { max-width: 1140px; margin: 0 auto; padding: 16px 8px; background: var(--page); color: var(--text);
    font: 15px/1.5 system-ui, sans-serif; -webkit-text-size-adjust: 100%; }
  header { padding: 0 8px; overflow-wrap: anywhere; }
  h1 { margin: 0 0 8px; font-size: 24px; line-height: 1.2; letter-spacing: -0.02em; }
  h2 { margin: 0; font-size: 17px; }
  h3 { margin: 24px 0 4px; font-size: 15px; }
  p { margin: 0; color: var(--muted); }
  section p { margin-bottom: 12px; font-size: 13px; }
  main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; margin-top: 16px; }
  section { padding: 12px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card);
    overflow-x: auto; container-type: inline-size; }
  figure { margin: 0; }
  /* A browser that forces a dark theme leaves the colours of SVG text alone, but does change the system colours. */
  figure svg { margin: 0 auto; color: CanvasText; --halo: Canvas; }
  .wide { display: none; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
  th, td { padding: 4px; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top; }
  th { color: var(--muted); font-weight: 600; vertical-align: bottom; }
  small { display: block; color: var(--muted); font-size: 12px; line-height: 1.3; }
  .words { text-align: left; }
  td.words { white-space: nowrap; }
  td.words small { white-space: normal; }
  td.name { min-width: 5.5em; white-space: normal; overflow-wrap: anywhere; }
  @media (min-width: 720px) { main { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
  /* A phone held sideways has the width for a wide map, but not the height. */
  @media (min-height: 560px) {
    @container (min-width: ${CHART_WIDTHS.wide}px) { .narrow { display: none; } .wide { display: block; } }
  }
  @media (min-width: 1180px) {
    body { padding: 32px 24px; }
    header { padding: 0; }
    h1 { font-size: 34px; }
    main { gap: 16px; margin-top: 24px; }
    section { padding: 20px; }
  }
</style>
</head><body></body></html>`;
