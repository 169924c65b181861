// What the browser keeps of work that is not in a file yet, so that a reload loses none of it.

/** @template Value */
export class Kept {
  #key;
  #storage;

  /** @param {string} name @param {Storage} storage by default, it is for this tab alone */
  constructor(name, storage = sessionStorage) {
    this.#key = `mazesolve ${name}`;
    this.#storage = storage;
  }

  /** @returns {Value | null} */
  get value() {
    return JSON.parse(this.#storage.getItem(this.#key) ?? "null");
  }

  /** @param {Value | null} value */
  set value(value) {
    if (value === null) this.#storage.removeItem(this.#key);
    else this.#storage.setItem(this.#key, JSON.stringify(value));
  }
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Photos are too large for `Kept`. */
async function photos() {
  const opening = indexedDB.open("mazesolve");
  opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
  return (await outcome(opening)).transaction("photos", "readwrite").objectStore("photos");
}

/** @param {string} id @param {Shot} shot */
export async function keepPhoto(id, shot) {
  await outcome((await photos()).put(shot, id));
}

/** @param {string} id @returns {Promise<Shot | undefined>} */
export async function keptPhoto(id) {
  return outcome((await photos()).get(id));
}

/** @param {string} id */
export async function discardPhoto(id) {
  await outcome((await photos()).delete(id));
}
