// The link to the server. It notices silence, and opens a new websocket when one has gone.
import { isTouchScreen } from "./font.js";

const TICK_MS = 1000;
// These count ticks without an answer. A browser slows a hidden tab's timers, and a sleeping
// computer stops them, so the time between two ticks proves nothing.
const DOWN_AFTER = 4;
const GIVE_UP_AFTER = 6;
// A new socket means a new game for a guest, so they wait for as long as the server does.
const GIVE_UP_AFTER_AS_GUEST = 14;
const RETRY_MS = [250, 1000, 2000, 3000];
// With the u flag a piece ends between whole characters, and not inside an emoji.
const PIECE_OF_INPUT = /.{1,20000}/gsu;
// The mark that ends a paste, where it is part of what was pasted.
const FALSE_END = /\x1b\[201~(?!$)/g;
const ENDINGS = ["quit", "idle", "another tab", "server stopped", "fault"];
const OSC_52 = "\x1b]52;c;";

export class Link {
  onOutput;
  onState;
  onCopy;
  onChoose;
  // This is given "down", "full", or nothing once all is well.
  onTrouble;
  onClosed;

  #base;
  #code;
  #address;
  #tab = Math.random().toString(36).slice(2);
  #socket = null;
  #silentTicks = 0;
  #failures = 0;
  #saving = "";
  #focus = null;
  #size = null;

  constructor(base, code) {
    this.#base = base;
    this.#code = code;
  }

  start(address, size) {
    this.#address = new URL(address);
    this.#address.search = new URLSearchParams(size);
    setInterval(() => this.#tick(), TICK_MS);
    this.connect();
  }

  connect(isRetry = false) {
    const address = new URL(this.#address);
    const query = address.searchParams;
    query.set("tab", this.#tab);
    query.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
    query.set("offset", new Date().getTimezoneOffset());
    if (this.#code) query.set("code", this.#code);
    if (isTouchScreen) query.set("touch", "");
    if (isRetry) query.set("retry", "");

    const socket = (this.#socket = new WebSocket(address));
    this.#silentTicks = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (this.#size) this.send(this.#size);
      if (this.#focus) this.send(this.#focus);
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ reason }) => {
      if (reason === "games moved") return this.connect(true);
      if (!ENDINGS.includes(reason)) return this.#retry();
      this.#socket = this.#code = null;
      this.onClosed(reason, this.#saving);
    };
  }

  send(text) {
    const [kind, value] = JSON.parse(text);
    if (kind === "focus" || kind === "blur") this.#focus = text;
    if (kind === "resize") [this.#size, this.#address.search] = [text, new URLSearchParams(value)];
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    if (kind !== "stdin") return this.#socket.send(text);
    // Moves made on a frozen screen must not be played when the link returns.
    if (this.#silentTicks >= DOWN_AFTER) return;
    for (const [piece] of value.replace(FALSE_END, "\0").matchAll(PIECE_OF_INPUT)) {
      this.#socket.send(JSON.stringify([kind, piece]));
    }
  }

  // A long file must leave room for the keys and for the answers to the server's pings.
  async sendWhenFree(message) {
    const socket = this.#socket;
    while (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  #receive(data) {
    if (this.#silentTicks >= DOWN_AFTER || this.#failures) this.onTrouble("");
    this.#silentTicks = this.#failures = 0;
    if (typeof data === "string") {
      const [kind, value] = JSON.parse(data);
      if (kind === "deliver_file_start") this.#download(value);
      if (kind === "open_url") this.onChoose();
      if (kind === "state") {
        this.#code = null; // The game is up, so it has had the code.
        this.#saving = value.saving;
        this.onState(value);
      }
    } else if (decode(data.slice(0, OSC_52.length)) === OSC_52) {
      // The terminal's own way of copying throws where there is no clipboard API.
      const bytes = atob(decode(data.slice(OSC_52.length, -1)));
      this.onCopy(decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
    } else {
      this.onOutput(new Uint8Array(data));
    }
  }

  #download(key) {
    const href = `${this.#base}/download/${key}`;
    Object.assign(document.createElement("a"), { href, download: "" }).click();
  }

  #tick() {
    if (!this.#socket) return;
    this.#silentTicks++;
    if (this.#silentTicks === DOWN_AFTER) this.onTrouble("down");
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    const patience = isOpen && this.#saving === "guest" ? GIVE_UP_AFTER_AS_GUEST : GIVE_UP_AFTER;
    // Each failure adds patience, so that a very slow link does connect in the end.
    if (this.#silentTicks >= patience + Math.min(this.#failures, 10)) this.#retry();
    else this.send('["ping", 0]');
  }

  async #retry() {
    const socket = this.#socket;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.onTrouble("down");
    // A refused websocket does not say why, and browsers hold back one that keeps failing. So the
    // page is asked for first. No answer proves nothing, since that request can be sent down a
    // connection that died with the socket.
    for (;;) {
      const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
      await new Promise((resolve) => setTimeout(resolve, pause));
      const signal = AbortSignal.timeout(TICK_MS);
      const answer = await fetch(`${this.#base}/`, { method: "HEAD", signal }).catch(() => null);
      if (answer?.ok || signal.aborted) return this.connect(true);
      this.onTrouble(answer?.headers.has("Retry-After") ? "full" : "down");
    }
  }
}

function decode(bytes) {
  return new TextDecoder().decode(bytes);
}
