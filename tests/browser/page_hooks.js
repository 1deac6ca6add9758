// Runs before each page of the browser table, so that no test depends on how busy the machine is.

// Each press comes a second after the last, or 100 ms after it while `hurried` is set. Countdowns
// stand still, and every control has long been there, until `followPresses` is set. Whatever
// appears after that does so at the time of the last press.
{
  const times = new WeakMap();
  let latest = 10_000;
  performance.now = () => (window.followPresses ? latest : 0);
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      if (!times.has(this)) times.set(this, (latest += window.hurried ? 100 : 1000));
      return times.get(this);
    },
  });
}

// `rush(ms)` runs the page's timers as often as they would run in that time. With
// `holdTimers` set, nothing else does.
{
  const timers = [];
  const start = setInterval;
  window.setInterval = (work, every) => {
    timers.push({ work, every });
    return start(() => window.holdTimers || work(), every);
  };
  window.rush = (ms) => {
    for (const { work, every } of timers) for (let at = every; at <= ms; at += every) work();
  };
}

// `heard` and `said` keep the websockets' messages.
window.heard = [];
window.said = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => heard.push(JSON.parse(data)));
  }

  send(text) {
    said.push(JSON.parse(text));
    super.send(text);
  }
};

// `faults` keeps breaches of the content policy, which also forbids asking any other host.
window.faults = [];
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
