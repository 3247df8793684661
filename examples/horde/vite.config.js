import { defineConfig } from 'vite';

export default defineConfig({
  // `vite preview` inherits these.
  server: {
    host: '127.0.0.1',
    // Threads need shared memory, and a page gets that only with both headers.
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
});
