// Takes over the terminal of textual-serve's script. This is the page's one patch of other code.
//
// That script bundles xterm.js and exports nothing: it keeps its terminal in an object of its own,
// and connects that to a websocket which cannot reconnect. The only way in is to catch the object
// as it is given a `websocket_url`. pyproject.toml pins the library, and a test fails if its script
// changes.
export function takeTerminal(start) {
  let stock;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      stock = Object.assign(this, { connect() {} });
    },
  });
  try {
    start();
  } finally {
    delete Object.prototype.websocket_url;
  }
  return {
    xterm: stock.terminal,
    fit: () => stock.fit(),
    // The script sends keys, sizes and changes of focus to its socket, as JSON.
    sendTo: (link) => (stock.socket = link),
  };
}
