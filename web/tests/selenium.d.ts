// Its types know this module only by a name that Node cannot import.
declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}
