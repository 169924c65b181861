// Entering a real board, or catching up with one: first the tiles, then the players.

import { address, request, startGame } from "./api.js";
import { figure, openingsInWords, tile } from "./art.js";
import { Board } from "./board.js";
import { button, fill, header, html, icon, segments } from "./dom.js";
import { Draft } from "./draft.js";
import { pastePosition } from "./lobby.js";
import { calm, complain, speak } from "./notices.js";
import { Photo, PhotoView } from "./photo.js";
import { SeatsStep } from "./seats.js";
import { Table } from "./table.js";

const KEPT = "mazesolve-tiles"; // so that a reload does not lose a board that is half entered
const KEYS =
  "Keys: a digit’s place on the keypad is its shape, so 7 is the top left corner and 8 the T at the top. 5 is upright, 0 is flat, and Backspace goes back.";

/** @param {Visit} visit */
export async function enterScreen(visit) {
  /** @type {Lobby} */
  const lobby = await request("games", visit.signal);
  const draft = new Draft(lobby.box);
  const { tiles, doubtful } = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
  Object.assign(draft.tiles, tiles);
  draft.doubtful = new Set(doubtful);
  new Editor(visit, draft, lobby.photo_advice).draw();
}

/** @param {Visit} visit */
export async function catchUpScreen(visit) {
  /** @type {[Lobby, Game]} */
  const [lobby, game] = await Promise.all([request("games", visit.signal), Table.read(visit)]);
  const draft = new Draft(lobby.box);
  draft.resume(game);
  new Editor(visit, draft, lobby.photo_advice).draw();
}

class Editor {
  step = "tiles";
  /** @type {string | undefined} */
  selected;
  /** @type {{source: Photo, view: PhotoView} | null} */
  photo = null;
  isReading = false;
  isLarge = false;

  /** @param {Visit} visit @param {Draft} draft @param {string | null} photoAdvice how to get the reader */
  constructor(visit, draft, photoAdvice) {
    this.visit = visit;
    this.draft = draft;
    this.photoAdvice = photoAdvice;
    this.camera = html("input", { type: "file", accept: "image/*,.heic", hidden: true });
    this.camera.addEventListener("change", () => this.readFile(this.camera.files?.[0]));
    visit.onPicture = (file) => this.readFile(file);
    this.selected = draft.openAfter("spare") ?? draft.loosePlaces[0];
    this.seats = new SeatsStep(draft, () => this.draw());
    this.board = new Board("The board to enter", {
      square: (square) => this.tap(square),
      arrow: (arrow) => this.tapArrow(arrow),
    });
    this.top = html("div", { class: "players" });
    this.stage = html("div", { class: "stage" }, this.board.element);
    this.side = html("div", { class: "side" });
    const { game } = draft;
    fill(
      visit.root,
      game ? header("Catch up", address("game", game.name)) : header("Enter a board", "#games"),
      html("main", { class: "table editor" }, this.top, this.stage, this.side, this.camera),
    );
    visit.onKey = ({ key }) => {
      if (this.step !== "tiles") return;
      if (key in draft.box.keys) this.lay(draft.box.keys[key]);
      if (key === "Backspace") this.stepBack();
    };
  }

  /** A second tap on a tile turns it. @param {string} place */
  tap(place) {
    const { draft } = this;
    calm();
    if (this.step === "players") this.seats.tap(place);
    else if (place in draft.box.fixed) complain("that tile is fixed, and the same on every board");
    else if (place !== this.selected) this.selected = place;
    else {
      const turns = draft.box.shapes.find(({ tiles }) => tiles.includes(draft.tiles[place]))?.tiles;
      if (turns) draft.tiles[place] = turns[(turns.indexOf(draft.tiles[place]) + 1) % turns.length];
      draft.doubtful.delete(place);
    }
    this.draw();
  }

  /** @param {string} arrow */
  tapArrow(arrow) {
    if (this.step !== "players") return;
    this.draft.lastSlide = arrow === this.draft.lastSlide ? null : arrow;
    this.draw();
  }

  /** @param {string} openings */
  lay(openings) {
    const { draft, selected } = this;
    if (!selected) return complain("tap the square that is to change first");
    const wasOpen = !draft.tiles[selected];
    draft.tiles[selected] = openings;
    const wasDoubtful = draft.doubtful.delete(selected);
    const neighbour = draft.loosePlaces[draft.loosePlaces.indexOf(selected) + 1];
    this.selected = wasOpen || wasDoubtful || this.photo ? draft.openAfter(selected) : neighbour;
    speak(`${selected} is ${openingsInWords(openings)}. ${this.tilePrompt()}`);
    this.draw();
  }

  stepBack() {
    const places = this.draft.loosePlaces;
    const index = this.selected ? places.indexOf(this.selected) : places.length;
    this.selected = places[Math.max(0, index - 1)];
    this.draw();
  }

  /** @param {string} step */
  goTo(step) {
    const missing = this.draft.loosePlaces.find((place) => !this.draft.tiles[place]);
    if (step === "players" && missing) {
      this.selected = missing;
      complain(`the tiles come first, and ${missing === "spare" ? "the spare" : missing} has none`);
    } else this.step = step;
    this.seats.begin();
    this.draw();
  }

  async finish() {
    const { draft, visit } = this;
    if (draft.game) {
      const { name, version } = draft.game;
      const change = { do: "table", version, ...draft.table() };
      await request(`games/${encodeURIComponent(name)}`, visit.signal, change);
      location.hash = address("game", name);
    } else {
      await startGame(
        { do: "build", position: draft.position(`${this.seats.rules}`) },
        visit.signal,
      );
      sessionStorage.removeItem(KEPT);
    }
  }

  takePhoto() {
    if (this.photoAdvice) complain(this.photoAdvice);
    else this.camera.click();
  }

  /** @param {File | undefined} file */
  async readFile(file) {
    if (!file) return;
    if (this.photoAdvice) return complain(this.photoAdvice);
    const source = new Photo(file, this.visit.signal);
    const aligned = source.read().then((reading) => {
      const quarters = reading && this.draft.turnsFor(reading);
      return quarters ? source.turned(quarters) : reading;
    });
    await this.adopt(source, aligned).finally(() => (this.camera.value = ""));
  }

  /** @param {Photo} source @param {Promise<Reading | null>} pending */
  async adopt(source, pending) {
    calm();
    this.isReading = true;
    this.draw();
    try {
      const reading = await pending;
      if (!reading) return;
      this.draft.adopt(reading);
      this.photo = {
        source,
        view: new PhotoView(reading.straightened, (square) => this.tap(square)),
      };
      this.step = "tiles";
      this.selected = this.draft.openAfter("spare");
      speak(`The photo is read. ${this.tilePrompt()}`);
    } finally {
      this.isReading = false;
      this.draw();
    }
  }

  clear() {
    this.photo = null;
    this.draft.tiles = { ...this.draft.box.fixed };
    this.draft.doubtful.clear();
    this.selected = this.draft.loosePlaces[0];
    this.draw();
  }

  draw() {
    const { draft, selected } = this;
    const isTiles = this.step === "tiles";
    if (!draft.game)
      sessionStorage.setItem(
        KEPT,
        JSON.stringify({ tiles: draft.tiles, doubtful: [...draft.doubtful] }),
      );
    /** @type {Marks} */
    const marks = isTiles
      ? { selected, doubtful: [...draft.doubtful] }
      : { open: true, arrow: draft.lastSlide ?? undefined };
    this.board.show(draft.scene(!isTiles), marks);
    const view = isTiles ? this.photo?.view : null;
    view?.show(marks);
    this.stage.className = `stage${view ? " pair" : ""}${this.isLarge ? " large" : ""}`;
    this.stage.children[1]?.remove();
    if (view) this.stage.append(view.element);
    /** @type {[string, string][]} */
    const steps = [
      ["tiles", "1. Tiles"],
      ["players", "2. Players"],
    ];
    fill(
      this.top,
      segments("Step", steps, this.step, (step) => this.goTo(step)),
    );
    fill(this.side, isTiles ? this.tilesContent() : this.playersContent());
  }

  tilePrompt() {
    const { draft, selected } = this;
    if (this.isReading) return "Reading the photo…";
    if (!selected) return "All the tiles are in. To change one, tap it.";
    const question = `Which tile ${selected === "spare" ? "is the spare" : `lies on ${selected}`}?`;
    return draft.doubtful.size ? `${question} ${draft.doubtful.size} to check.` : question;
  }

  tilesContent() {
    const { draft, selected } = this;
    const spare = button(figure(tile({ openings: draft.tiles.spare })), () => this.tap("spare"), {
      class: `spare small${draft.doubtful.has("spare") ? " doubtful" : ""}`,
      name: "spare",
      "aria-label": "The spare",
      "aria-pressed": String(selected === "spare"),
    });
    const back = button(icon("undo"), () => this.stepBack(), {
      name: "back",
      "aria-label": "One square back",
    });
    const isWhole = draft.loosePlaces.every((place) => draft.tiles[place]);
    return [
      html(
        "section",
        { class: "card form" },
        html(
          "div",
          { class: "seat" },
          selected && selected !== "spare" && this.photo?.view.closeUp(selected),
          html("strong", {}, this.tilePrompt()),
          !this.photo && back,
          html("small", {}, "spare"),
          spare,
        ),
        html(
          "div",
          { class: "palette" },
          draft.box.shapes.map((shape) => this.shapeGroup(shape)),
        ),
        isWhole &&
          button(["Next: the players", icon("next")], () => this.goTo("players"), {
            class: "primary",
          }),
      ),
      html("nav", { class: "tools" }, this.tools()),
      html("p", { class: "faint keys" }, KEYS),
    ];
  }

  tools() {
    const { photo, draft, visit } = this;
    const camera = button([icon("camera"), photo ? "New photo" : "Take a photo"], () =>
      this.takePhoto(),
    );
    const clear = button([icon("close"), "Clear"], () => this.clear());
    if (!photo) {
      const paste = button([icon("paste"), "Paste a file"], () => pastePosition(visit.signal));
      return [camera, !draft.game && paste, clear];
    }
    const { source } = photo;
    const resize = () => {
      this.isLarge = !this.isLarge;
      this.draw();
    };
    return [
      camera,
      button([icon("edit"), "Corners"], () => this.adopt(source, source.readByCorners())),
      button([icon("turn"), "Turn"], () => this.adopt(source, source.turned(1))),
      button([icon("map"), this.isLarge ? "Smaller" : "Larger"], resize, {
        class: "narrow-only",
        name: "size",
      }),
      clear,
    ];
  }

  /** @param {Shape} shape */
  shapeGroup(shape) {
    const left = this.draft.leftOf(shape);
    const count = left < 0 ? `${-left} too many` : `${left} left`;
    const turns = shape.tiles.map((openings) =>
      button(figure(tile({ openings })), () => this.lay(openings), {
        name: openings,
        "aria-label": `${shape.name}, ${openingsInWords(openings)}`,
        "aria-pressed": String(this.draft.tiles[this.selected ?? ""] === openings),
      }),
    );
    const caption = html("small", { class: left < 0 && "fault" }, count);
    return html("div", { role: "group", "aria-label": `${shape.name}s` }, turns, caption);
  }

  playersContent() {
    const done = this.draft.game ? "Go on from here" : "Follow this game";
    return html(
      "section",
      { class: "card form tight" },
      html("strong", { "aria-live": "polite" }, this.seats.prompt()),
      this.seats.content(),
      button([icon("check"), done], () => this.finish(), { class: "primary" }),
    );
  }
}
