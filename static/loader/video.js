// Our player: a <video>, with Shaka for DASH, HLS and DRM. A television set plays those itself.
import { add, hosted, loadScript, onSet, xmlTree } from "./page.js";

var EVENTS = ["loadedmetadata", "playing", "pause", "seeking", "timeupdate", "ended"];
var CUT_LEAD_S = 0.4;

function needsShaka(source) {
  var adaptive = /\.(mpd|m3u8)($|[?#])/i.test(source.url);
  var file = /\.(mp4|m4v|webm|mov|ogv)($|[?#])/i.test(source.url);
  return !onSet && !!window.MediaSource && (adaptive || !file || !!(source.shaka || {}).drm);
}

function decode(data) {
  return typeof data === "string" ? data : new TextDecoder().decode(data);
}

export function videoPlayer(container, report) {
  var video = newVideo(), standby = null, shaka = null, streaming = false;
  var queue = Promise.resolve(), turn = 0, loading = false;

  function newVideo() {
    var element = add("video", { playsinline: "", preload: "auto" }, container);
    element.controls = !hosted("tv");
    if (element.controls) element.tabIndex = 0;
    function current() { return element === video && !loading; }
    EVENTS.forEach(function (type) {
      element.addEventListener(type, function () { if (current()) report(type, state()); });
    });
    element.addEventListener("error", function () { if (current() && !streaming) report("error"); }, true);
    element.addEventListener("loadeddata", function () { if (current()) reportTracks(); });
    // A set's own DASH player hands over in-stream events as cues.
    element.textTracks.onaddtrack = function (event) {
      var track = event.track;
      if (streaming || track.kind !== "metadata") return;
      track.mode = "hidden";
      track.oncuechange = function () {
        [].forEach.call(track.activeCues, function (cue) { report("metadata", { text: decode(cue.data || cue.text) }); });
      };
    };
    return element;
  }

  function state() {
    var ranges = video.seekable, live = streaming ? shaka.isLive() : video.duration === Infinity;
    var range = streaming ? shaka.seekRange()
      : ranges.length ? { start: ranges.start(0), end: ranges.end(ranges.length - 1) } : {};
    return {
      time: video.currentTime, duration: video.duration, live: live, rate: video.playbackRate,
      seekable: [range.start, range.end], paused: video.paused,
    };
  }

  function tracks(kind) {
    if (streaming) return kind === "audio" ? shaka.getAudioTracks() : shaka.getTextTracks();
    return [].filter.call((kind === "audio" ? video.audioTracks : video.textTracks) || [], function (track) {
      return track.kind !== "metadata" && track.kind !== "chapters" && !/^Shaka/.test(track.label);
    });
  }

  function reportTracks() {
    function described(track) {
      var on = track.active || track.enabled || track.mode === "showing";
      return { name: track.label || track.language || "", on: !!on };
    }
    report("tracks", { audio: tracks("audio").map(described), text: tracks("text").map(described) });
  }

  function startShaka() {
    return shaka ? Promise.resolve() : loadScript(hosted("runtime") + "/assets/shaka.js").then(function () {
      window.shaka.polyfill.installAll();
      shaka = new window.shaka.Player();
      shaka.addEventListener("error", function (event) { if (event.detail.severity === 2) report("error"); });
      ["trackschanged", "textchanged", "audiotrackschanged", "variantchanged"].forEach(function (type) {
        shaka.addEventListener(type, function () { if (streaming) reportTracks(); });
      });
      shaka.addEventListener("emsg", function (event) { report("metadata", { text: decode(event.detail.messageData) }); });
      shaka.addEventListener("timelineregionenter", function (event) {
        var node = event.detail.eventNode, inner = node.children.filter(function (child) { return child.tagName; })[0];
        if (inner) return report("metadata", { tree: shakaTree(inner) });
        var text = node.children.join("");
        if (node.attributes.contentEncoding === "base64") text = decodeURIComponent(escape(atob(text)));
        report("metadata", { tree: xmlTree(node.attributes.messageData || text) });
      });
    });
  }

  function unload() {
    dropStandby();
    video.pause();
    var was = streaming;
    streaming = false;
    return Promise.resolve(shaka && (was || shaka.getMediaElement()) && shaka.detach()).then(function () {
      video.textContent = "";
      video.removeAttribute("src");
      video.load();
    });
  }

  // Loads follow each other, and one that a newer has overtaken is dropped.
  function inTurn(job) {
    var mine = ++turn;
    loading = true;
    if (shaka && shaka.getMediaElement()) shaka.unload().catch(function () {});
    queue = queue.then(unload).then(function () {
      if (mine !== turn) return;
      loading = false;
      return job();
    }).catch(function () { if (mine === turn) report("error"); });
  }

  function play() {
    var started = video.play();
    if (started) started.catch(function () { if (!loading && video.paused) report("pause", state()); });
  }

  function load(source) {
    inTurn(function () {
      if (!needsShaka(source)) {
        video.onloadedmetadata = function () { if (source.start) video.currentTime = source.start; };
        if (/\.mpd($|[?#])/i.test(source.url)) add("source", { src: source.url, type: "application/dash+xml" }, video);
        else video.src = source.url;
        video.load();
        return source.paused || play();
      }
      video.onloadedmetadata = null;
      var mine = turn;
      return startShaka().then(function () { return shaka.attach(video); }).then(function () {
        if (mine !== turn) return;
        streaming = true;
        shaka.resetConfiguration();
        shaka.configure(source.shaka || {});
        return shaka.load(source.url, source.start || null).then(function () {
          reportTracks();
          return source.paused || play();
        });
      });
    });
  }

  function dropStandby() {
    if (standby) discard(standby);
    standby = null;
  }

  function discard(element) {
    element.removeAttribute("src");
    element.load();
    container.removeChild(element);
  }

  // Another angle on the same timeline: cued in a second element, so that the cut is clean.
  function cut(source) {
    if (hosted("tv") || loading || streaming || needsShaka(source) || document.fullscreenElement) return load(source);
    dropStandby();
    var next = (standby = newVideo()), lead = CUT_LEAD_S;
    function cue() { next.currentTime = video.currentTime + (video.paused ? 0 : lead); }
    function swap() {
      if (next !== standby || next.seeking) return;
      var early = next.currentTime - video.currentTime;
      if (!video.paused && early > 0.02 && early <= lead) return setTimeout(swap, 8);
      if (Math.abs(early) > 0.12) return cue((lead = Math.min(2 * lead, 4)));
      var old = video;
      ["volume", "muted", "playbackRate"].forEach(function (name) { next[name] = old[name]; });
      video = next;
      standby = null;
      next.hidden = false;
      if (!old.paused) play();
      if (document.activeElement === old) next.focus();
      discard(old);
    }
    next.hidden = true;
    next.onloadeddata = cue;
    next.onseeked = swap;
    next.onerror = function () { if (next === standby) report("error"); };
    next.src = source.url;
  }

  return {
    load: load,
    cut: cut,
    play: play,
    pause: function () { video.pause(); },
    seek: function (seconds) { video.currentTime = seconds; },
    stop: function () { inTurn(function () { loading = true; }); },
    selectTrack: function (kind, index) {
      var all = tracks(kind);
      if (streaming && kind === "audio") shaka.selectAudioTrack(all[index], 1);
      else if (streaming) shaka.selectTextTrack(all[index] || null);
      else all.forEach(function (track, each) {
        if (kind === "audio") track.enabled = each === index;
        else track.mode = each === index ? "showing" : "disabled";
      });
      reportTracks();
    },
  };
}

function shakaTree(node) {
  var attributes = {};
  Object.keys(node.attributes).forEach(function (name) { attributes[name.split(":").pop()] = node.attributes[name]; });
  var children = node.children.filter(function (child) { return child.tagName; });
  var text = node.children.filter(function (child) { return !child.tagName; }).join("");
  return [node.tagName.split(":").pop(), attributes, children.map(shakaTree), text];
}
