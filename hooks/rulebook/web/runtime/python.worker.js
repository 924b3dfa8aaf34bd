// Takes the runtime's files from the page, starts Python, then answers requests in order.
import { startInterpreter } from "./interpreter.js";
import { unpack } from "./unpack.js";

const parts = {};
const deliver = {};
for (const name of ["wasm", "script", "library"]) {
  parts[name] = new Promise((resolve) => (deliver[name] = resolve));
}

const sayAlive = () => postMessage({ type: "alive" });
const crash = (error) => postMessage({ type: "crashed", detail: String(error) });

let answer;
const pulse = setInterval(sayAlive, 500);
startInterpreter(parts, sayAlive).then((started) => {
  answer = started;
  clearInterval(pulse);
  postMessage({ type: "ready" });
}, crash);

onmessage = ({ data }) => {
  if (data.type === "file") {
    unpack(data.content, data.file).then(deliver[data.name], () =>
      postMessage({ type: "damaged", name: data.name }),
    );
  } else {
    try {
      postMessage({ type: "reply", json: answer(data.json) });
    } catch (error) {
      crash(error);
    }
  }
};
