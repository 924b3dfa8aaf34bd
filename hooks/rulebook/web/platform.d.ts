// tsc is here to check what crosses to Python. Which kind of element a selector or an event gives
// is known only from our markup, so those are left open, and the browser tests check them.
interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

interface Element {
  closest(selectors: string): any;
}

interface Document {
  getElementById(id: string): any;
}

interface EventTarget {
  [member: string]: any;
}

// What only some browsers have.
interface Navigator {
  standalone?: boolean;
  connection?: { saveData?: boolean };
}

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

declare module "*.css";
