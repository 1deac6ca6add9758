// A game against three bots that runs in the page, under Pyodide, and outlives a reload.

const PYTHON = `
import jackpot as jp
from jackpot import codec
from jackpot.bots import Expert

class Game:
    def __init__(self, saved, now):
        if saved is None:
            bots = [None] + [Expert] * 3
            self.table = jp.Table(jp.Rules(players=4), bots=bots, start=now)
        else:
            self.table = jp.Table.restore(saved, bots=Expert)
            self.table.unpause(now)

    def frame(self, since, now):
        self.table.advance(now)
        return codec.dumps(self.table.frame(0, now, since=since))

    def act(self, text, seen, now):
        try:
            self.table.submit(0, codec.read_action(text, 0), now, seen=seen)
        except jp.JackpotError as error:
            return str(error)

    def save(self, now):
        self.table.pause(now)  # Or the bots would play on while the page is closed.
        saved = self.table.snapshot()
        self.table.unpause(now)
        return saved

Game
`;

export async function openGame(pyodide, wheels, storage) {
  await pyodide.loadPackage(wheels);
  const now = () => Date.now() / 1000;
  // Python's None is undefined, not null. Objects cross as JSON text.
  const game = pyodide.runPython(PYTHON)(storage.getItem("jackpot") ?? undefined, now());
  return {
    frame: (since) => JSON.parse(game.frame(since ?? 0, now())),
    act: (action, seen) => game.act(JSON.stringify(action), seen ?? undefined, now()),
    save: () => storage.setItem("jackpot", game.save(now())),
  };
}
