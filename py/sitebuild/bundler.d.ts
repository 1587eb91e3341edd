// What the bundler provides to the code in js/.

declare module "*.svg" {
  const markup: string;
  export default markup;
}
