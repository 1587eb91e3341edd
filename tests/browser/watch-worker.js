// Runs in every page of a test, ahead of the app. It counts the messages that Python has yet to answer.

{
  const { postMessage, terminate } = Worker.prototype;
  const owed = new Map();
  function hear({ currentTarget: worker, data }) {
    if (data.sequence === owed.get(worker)) owed.delete(worker);
  }
  Worker.prototype.postMessage = function (message) {
    if (message.kind === "prefetch" && window.withoutTables) {
      this.dispatchEvent(new MessageEvent("message", { data: { kind: "cached", state: "kept" } }));
      return;
    }
    if (message.kind === "message") {
      owed.set(this, message.sequence);
      this.addEventListener("message", hear);
    }
    postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    owed.delete(this);
    terminate.call(this);
  };
  // Otherwise the offer of a backup would come up in the middle of any long test.
  if (navigator.storage) navigator.storage.persist = async () => true;
  window.allAnswered = () => owed.size === 0;
}
