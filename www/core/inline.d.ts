/** The bundler inlines these files as Base64. */
declare module "*.gz" {
  const base64: string;
  export default base64;
}
