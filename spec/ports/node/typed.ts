// Each @ts-expect-error fails the check unless the line below it is wrong.
import { open, TalewickError, type View } from "talewick";

const engine = await open({ limits: { picks: 10 }, files: { "a.yarn": new Uint8Array() } });
engine.action("try", { outcomes: ["Won"], run: (game) => (game.has("key") ? ["Won", { gold: 3 }] : "Won") });
const game = engine.play("a.yarn", { seed: 7 });
export const view: View = game.view();
export const line = (error: unknown): number | undefined => (error instanceof TalewickError ? error.line : 0);

// @ts-expect-error
engine.play("a.yarn", { sed: 7 });
// @ts-expect-error
game.act("look", 3);
// @ts-expect-error
game.next().kind;
// @ts-expect-error
engine.command("heal", (handler) => handler.toss("1d6"));
