// Another measure, from a file that a bundler has made of it.
export async function measure({ url, ...job }) {
  return (await import(url)).measure(job);
}
