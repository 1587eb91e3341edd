// A page that only writes down what the bridge and the offline module tell it.

import { connect } from "../../../js/bridge.js";
import { keepOffline } from "../../../js/offline.js";

const heard = { replies: [], progress: [], states: [], errors: [], offline: [] };
window.heard = heard;
window.bridge = connect({
  greeting: async () => window.greeting ?? { type: "greeting" },
  onReply: (reply, { settled }) => heard.replies.push({ ...reply, settled }),
  onProgress: (loaded, total) => heard.progress.push([loaded, total]),
  onState: (state, detail) => heard.states.push([state, detail]),
  onError: (text) => heard.errors.push(text),
});
keepOffline({
  onReady: (firstTime) => heard.offline.push(firstTime),
  onUpdate: (apply) => {
    window.applyUpdate = apply;
  },
});
