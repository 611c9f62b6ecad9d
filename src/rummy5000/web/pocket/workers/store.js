// The device's records: text under keys, in IndexedDB. pocket/store.py says what they are.

/** As `FORMAT` in pocket/store.py. A browser refuses to open a later one. */
const FORMAT = 1;
const RECORDS = "records";
const NAME = `rummy5000 ${new URL("../../../..", import.meta.url).pathname}`;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

export function openStore() {
  opened ??= new Promise((settle, fail) => {
    const opening = indexedDB.open(NAME, FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore(RECORDS);
    opening.onsuccess = () => settle(opening.result);
    opening.onerror = () => fail(opening.error);
  });
  return opened;
}

const startingWith = (/** @type {string} */ prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(records: IDBObjectStore) => T} work
 * @returns {Promise<T>} Once all of it is on disk.
 */
async function attempt(mode, work) {
  const transaction = (await openStore()).transaction(RECORDS, mode, { durability: "strict" });
  return new Promise((settle, fail) => {
    transaction.onabort = () => fail(transaction.error);
    try {
      const result = work(transaction.objectStore(RECORDS));
      transaction.oncomplete = () => settle(result);
    } catch (error) {
      fail(error);
      transaction.abort();
    }
  });
}

/**
 * Safari drops the connection of a page that has slept, so a failure is tried again on a new one.
 * @type {typeof attempt}
 */
const transact = (mode, work) =>
  attempt(mode, work).catch(() => {
    opened?.then((database) => database.close()).catch(() => {});
    opened = undefined;
    return attempt(mode, work);
  });

/** @param {string} prefix */
export async function read(prefix) {
  const [keys, values] = await transact("readonly", (records) => [
    records.getAllKeys(startingWith(prefix)),
    records.getAll(startingWith(prefix)),
  ]);
  return Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]]));
}

/** @param {{ add: Record<string, string>, put: Record<string, string>, drop: string[] }} change */
export function write({ add, put, drop }) {
  return transact("readwrite", (records) => {
    for (const prefix of drop) records.delete(startingWith(prefix));
    for (const [key, value] of Object.entries(add)) records.add(value, key);
    for (const [key, value] of Object.entries(put)) records.put(value, key);
  });
}
