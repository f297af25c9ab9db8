// Long texts, kept once in the browser's database, so that a step of the history stays small.

const STORE = "texts";
/** A key is the time at which its text was stored. */
const KEPT_MS = 90 * 24 * 3600 * 1000;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the database failed"));
  });
}

export class Texts {
  readonly #known = new Map<number, string>();
  #database: Promise<IDBDatabase> | undefined;

  /** The key for `text`. If the browser will not store it, it lasts as long as the page. */
  keep(text: string): number {
    for (const [key, known] of this.#known) if (known === text) return key;
    const key = Math.max(Date.now(), ...this.#known.keys()) + 1;
    this.#known.set(key, text);
    const stored = this.#store().then((store) => {
      store.delete(IDBKeyRange.upperBound(key - KEPT_MS));
      store.put(text, key);
      // Or else a reload would abort it until the page has heard that it succeeded.
      store.transaction.commit();
    });
    stored.catch(() => undefined);
    return key;
  }

  async find(key: number): Promise<string | undefined> {
    if (!this.#known.has(key)) {
      const found = this.#store().then((store) => settled<unknown>(store.get(key)));
      const text = await found.catch(() => undefined);
      if (typeof text === "string") this.#known.set(key, text);
    }
    return this.#known.get(key);
  }

  async #store(): Promise<IDBObjectStore> {
    if (!this.#database) {
      const request = indexedDB.open("statewise", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#database = settled(request);
    }
    return (await this.#database).transaction(STORE, "readwrite").objectStore(STORE);
  }
}
