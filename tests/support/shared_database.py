"""Scripts for the database that the earlier releases share between all paths."""

BUILD = """(stores) => new Promise((done, failed) => {
  const opening = indexedDB.open("crownhead", 1);
  opening.onupgradeneeded = () => {
    for (const [name, values] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name);
      for (const key in values) store.put(values[key], key);
    }
  };
  opening.onsuccess = () => done(opening.result.close());
  opening.onerror = failed;
})"""
# What a tab of an earlier release does.
WRITE = """async (writes) => {
  const opening = indexedDB.open("crownhead", 1);
  const db = await new Promise((opened) => (opening.onsuccess = () => opened(opening.result)));
  const transaction = db.transaction([...db.objectStoreNames], "readwrite");
  for (const [store, key, value] of writes) transaction.objectStore(store).put(value, key);
  await new Promise((done) => (transaction.oncomplete = done));
  db.close();
  new BroadcastChannel("crownhead:stores").postMessage(writes.map(([store, key]) => [store, key]));
}"""
