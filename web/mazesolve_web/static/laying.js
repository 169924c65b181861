// The first questions about a real table: its tiles, from a photo or tapped one by one.

import { Refusal, randomId } from "./api.js";
import { figure, openingsInWords, tile } from "./art.js";
import { SQUARES } from "./board.js";
import { PRIMARY, button, counted, html, icon, waiting } from "./dom.js";
import { turn } from "./draft.js";
import { keepPhoto, keptPhoto } from "./kept.js";
import { clearError, showError, speak } from "./notices.js";
import { palette } from "./palette.js";
import { PhotoView, closeUp, readByCorners, readPhoto } from "./photo.js";

const PLACES = [...SQUARES, "spare"];
const KEYS =
  "Keys: a digit’s place on the keypad is its shape, so 7 is the top left corner and 8 the T at the top. 5 is upright, 0 is flat, and Backspace goes back.";

export class Laying {
  /** @type {string | null} a tile that was tapped, to be changed */
  selected = null;
  camera = html("input", { type: "file", accept: "image/*,.heic", hidden: true });
  #isReading = false;
  /** Where there is no room for both, whether the photo is shown in place of the board. */
  #isPhotoInFront = false;
  /** @type {Map<string, Shot | undefined>} */
  #shots = new Map();
  #editor;
  #photoAdvice;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {string | null} photoAdvice how to get the reader
   */
  constructor(editor, photoAdvice) {
    this.#editor = editor;
    this.#photoAdvice = photoAdvice;
    this.view = new PhotoView((square) => this.#select(square));
    this.camera.addEventListener("change", () => this.readFile(this.camera.files?.[0]));
  }

  /** The places that have no tile yet, or one that the photo left in doubt. */
  get #open() {
    const { tiles, entered } = this.#editor;
    const isOpen = (/** @type {string} */ place) =>
      !tiles[place] || (entered.doubtful.includes(place) && !entered.laid[place]);
    return PLACES.filter(isOpen);
  }

  /** The photo of this step of the draft, once the browser has fetched it from its store. */
  get #shot() {
    const id = this.#editor.entered.photo?.id;
    if (id && !this.#shots.has(id)) {
      this.#shots.set(id, undefined);
      keptPhoto(id).then((shot) => {
        this.#shots.set(id, shot);
        this.#editor.draw();
      });
    }
    return id ? this.#shots.get(id) : undefined;
  }

  /** @returns {Generator<Topic>} */
  *topics() {
    const isOfTiles = true;
    if (this.#isReading) {
      yield { key: "reading", question: () => ({ words: waiting("Reading the photo…") }) };
    }
    yield { key: "start", question: () => this.#start() };
    const place = this.selected ?? this.#open[0];
    if (place) yield { key: `tile ${place}`, isOfTiles, question: () => this.#whichTile(place) };
    yield { key: "tiles", isOfTiles, summary: "The tiles", question: () => this.#areTheyRight() };
  }

  /** @returns {Asked} */
  #start() {
    const editor = this.#editor;
    const byHand = () => editor.answer("start", (entered) => (entered.read = editor.plan.tiles()));
    return {
      words: editor.plan.opening,
      answers: [
        button([icon("camera"), "Take a photo"], () => this.#takePhoto(), PRIMARY),
        button("Tap the tiles", byHand),
      ],
    };
  }

  /** @param {string} place @returns {Asked} */
  #whichTile(place) {
    const { tiles, box } = this.#editor;
    const open = this.#open;
    const keep = { name: "keep", "aria-label": "It is right", class: "primary" };
    const isRight = tiles[place] && button(icon("check"), () => this.#lay(tiles[place]), keep);
    const which = `Which tile ${place === "spare" ? "is the spare" : `lies on ${place}`}?`;
    const doubt = tiles[place] && open.includes(place) && "The photo leaves it in doubt. ";
    const fixed = place in box.fixed && "This one is fixed, and the same in every box. ";
    return {
      words: which,
      detail: [doubt, fixed, open.length > 0 && `${counted(open.length, "tile")} to go.`],
      picture: place !== "spare" && this.closeUp(place),
      answers: palette(box, tiles[place], (openings) => this.#lay(openings), isRight),
      below: html("p", { class: "faint keys" }, KEYS),
      isRepeated: !tiles[place], // the same tile may well come twice in a row
      onSquare: (square) => this.#select(square),
      marks: { selected: place, doubtful: open.filter((other) => tiles[other]) },
    };
  }

  /** @returns {Asked} */
  #areTheyRight() {
    const editor = this.#editor;
    const { tiles } = editor;
    /** @type {{doubts: string[]} | Refusal | undefined} */
    const check = editor.checked("check", { tiles });
    const doubts = check instanceof Refusal ? [check.message] : check?.doubts;
    return {
      words: "Do the board and this spare match the table? Tap any tile that is wrong.",
      detail: doubts && html("span", { class: "fault" }, doubts.join(" ")),
      picture: button(figure(tile({ openings: tiles.spare })), () => this.#select("spare"), {
        class: "spare small",
        name: "spare",
        "aria-label": `The spare, ${openingsInWords(tiles.spare)}`,
      }),
      answers: doubts ? editor.done("tiles", "It matches") : waiting("Counting the tiles…"),
      onSquare: (square) => this.#select(square),
    };
  }

  /** @param {string} place */
  #select(place) {
    this.selected = place;
    clearError();
    this.#editor.draw();
  }

  /** @param {string} openings */
  #lay(openings) {
    const place = this.selected ?? this.#open[0];
    this.selected = null;
    speak(`${place} is ${openingsInWords(openings)}.`);
    this.#editor.change((entered) => (entered.laid[place] = openings));
  }

  /** If the key is that of a tile, lay that tile. @param {string} key */
  press(key) {
    const { box, dock } = this.#editor;
    if (Object.hasOwn(box.keys, key) && dock.querySelector(".palette")) this.#lay(box.keys[key]);
  }

  // The photo.

  #takePhoto() {
    if (this.#photoAdvice) showError(this.#photoAdvice);
    else this.camera.click();
  }

  /** @param {File | undefined} file */
  async readFile(file) {
    if (!file) return;
    if (this.#photoAdvice) return showError(this.#photoAdvice);
    const { plan, box, visit } = this.#editor;
    const bytes = await file.arrayBuffer();
    this.camera.value = "";
    await this.#read(readPhoto(bytes, visit.signal), (entered, reading) => {
      entered.laid = {}; // they were fixes to another picture
      entered.answered.push("start");
      plan.takeReading(entered, reading);
      for (let left = plan.quartersToTurn?.(reading) ?? 0; left > 0; left -= 1) turn(entered, box);
    });
  }

  /** The tiles that were fixed by hand stay as they are. @param {Shot} shot */
  #placeCorners(shot) {
    const { entered, visit } = this.#editor;
    return this.#read(readByCorners(shot, entered.photo?.corners ?? null, visit.signal), () => {});
  }

  /**
   * @param {Promise<{shot: Shot, reading: Reading} | null>} pending
   * @param {(entered: Entered, reading: Reading) => void} alsoChange
   */
  async #read(pending, alsoChange) {
    const editor = this.#editor;
    clearError();
    this.#isReading = true;
    editor.draw();
    try {
      const { shot, reading } = (await pending) ?? {};
      if (!shot || !reading) return;
      const id = randomId();
      this.#shots.set(id, shot);
      this.selected = null;
      const isLoose = (/** @type {string} */ place) => !(place in editor.box.fixed);
      editor.draft.change((entered) => {
        entered.photo = { id, quarters: 0, corners: reading.corners };
        entered.read = Object.fromEntries(
          PLACES.filter(isLoose).map((place) => [place, reading.tiles[place]]),
        );
        entered.doubtful = reading.doubtful.filter(isLoose);
        entered.answered = entered.answered.filter((key) => key !== "tiles");
        alsoChange(entered, reading);
      });
      await keepPhoto(id, shot);
    } finally {
      this.#isReading = false;
      editor.draw();
    }
  }

  /** One square of the photo, if there is one. @param {string} square */
  closeUp(square) {
    const [shot, photo] = [this.#shot, this.#editor.entered.photo];
    return shot && photo && closeUp(shot.straightened, photo.quarters, square);
  }

  /** @param {Marks | null} marks null if the question is not about tiles */
  showPhoto(marks) {
    const { stage, entered } = this.#editor;
    const shot = marks && this.#shot;
    this.view.show(shot?.straightened, entered.photo?.quarters ?? 0, marks ?? {});
    stage.classList.toggle("with-photo", Boolean(shot));
    stage.classList.toggle("photo-in-front", Boolean(shot) && this.#isPhotoInFront);
  }

  /** @param {boolean} isOfTiles whether the present question is about the tiles */
  tools(isOfTiles) {
    const editor = this.#editor;
    const shot = this.#shot;
    const flip = () => {
      this.#isPhotoInFront = !this.#isPhotoInFront;
      editor.draw();
    };
    /** @param {() => void} change */
    const unselecting = (change) => () => {
      this.selected = null;
      change();
      editor.draw();
    };
    const turnAll = unselecting(() => editor.draft.change((entered) => turn(entered, editor.box)));
    const flipping = { class: "narrow-only", name: "flip" };
    return [
      shot &&
        isOfTiles &&
        button([icon("map"), this.#isPhotoInFront ? "Board" : "Photo"], flip, flipping),
      button([icon("camera"), shot ? "New photo" : "Take a photo"], () => this.#takePhoto()),
      shot && button([icon("edit"), "Corners"], () => this.#placeCorners(shot)),
      shot && button([icon("turn"), "Turn"], turnAll),
      button(
        [icon("close"), "Clear"],
        unselecting(() => editor.draft.clear()),
      ),
    ];
  }
}
