// A stand-in for an HbbTV set's own objects, written from their documentation. `tv` shows its state.
(function () {
  var channels = [1, 2].map(function (sid) { return { onid: 1, tsid: 1, sid: sid }; });
  var tv = (window.tv = { shown: false, keys: 0, playing: false, channel: channels[0], listeners: [] });
  var object = HTMLObjectElement.prototype;
  var application = {
    show: function () { tv.shown = true; },
    privateData: { keyset: { setValue: function (mask) { tv.keys = mask; } } },
  };
  object.getOwnerApplication = function () { return application; };
  object.bindToCurrentChannel = function () { tv.playing = true; };
  object.setFullScreen = function () {};
  object.stop = function () { tv.playing = false; };
  Object.defineProperty(object, "currentChannel", { get: function () { return tv.channel; } });
  object.getChannelConfig = function () {
    return { channelList: { getChannelByTriplet: function (onid, tsid, sid) { return channels[sid - 1]; } } };
  };
  object.setChannel = function (channel) {
    var broadcast = this;
    setTimeout(function () {
      tv.channel = channel;
      tv.listeners = [];
      broadcast.onChannelChangeSucceeded(channel);
    }, 300);
  };
  object.addStreamEventListener = function (url, name, listener) { tv.listeners.push(listener); };
  object.removeStreamEventListener = function () { tv.listeners = []; };
  tv.streamEvent = function (text) {
    tv.listeners.forEach(function (listener) { listener({ status: "trigger", text: text }); });
  };

  // A set passes on only the groups of keys that the application has asked for.
  var GROUPS = { 403: 1, 404: 2, 405: 4, 406: 8, 19: 32, 412: 32, 413: 32, 415: 32, 417: 32 };
  tv.press = function (code) {
    if (!(tv.keys & (GROUPS[code] || 16))) return false;
    var event = new Event("keydown", { bubbles: true, cancelable: true });
    event.keyCode = code;
    return !document.activeElement.dispatchEvent(event);
  };
})();
