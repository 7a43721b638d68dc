// An evening by remote control: watch, learn, list, reload. It reports through the page's title.
(function () {
  var DOWN = 40, OK = 13, RED = 403, report = JSON.parse(sessionStorage.report || "{}");
  var first = [
    ["the first list", function () { return listed().length; }, function () {
      report.before = listed();
      tv.press(RED);
    }],
    ["the question", function () { return /consent\/yes/.test(document.activeElement.id); }, function () {
      report.storedBeforeConsent = localStorage.length;
      tv.press(OK);
    }],
    ["the focus", focused, function () {
      for (var n = 0; n < 20 && focused() !== "rowing0"; n++) tv.press(DOWN);
      tv.press(OK);
    }],
    ["the video", function () { return !tv.playing && video() && video().currentTime > 0; }, function () {}],
    ["the broadcast", function () { return tv.playing && listed().indexOf("rowing0") < 0; }, function () {
      report.focusKept = !!focused();
      sessionStorage.report = JSON.stringify(report);
      location.reload();
    }],
  ];
  var second = [
    ["the list again", function () { return listed().length; }, function () {
      tv.press(RED);
    }],
    ["the focus again", focused, function () {
      homestraight.micropython.runPython("import js; number = js.Number('1.1')");
      report.number = homestraight.micropython.globals.get("number");
      report.after = listed();
      report.words = document.activeElement.textContent;
      report.engine = /Chrome\/(\d+)/.exec(navigator.userAgent)[1];
      report.wasm2js = !!window.instantiate;
      setTimeout(function () { document.title = "done " + JSON.stringify(report); }, 500);
    }],
  ];

  function video() { return document.querySelector("video"); }
  function focused() { return document.activeElement.getAttribute("data-event-id"); }
  function listed() {
    return [].map.call(document.querySelectorAll("#recommendations [data-event-id]"), function (entry) {
      return entry.getAttribute("data-event-id");
    });
  }

  var steps = report.before ? second : first;
  addEventListener("error", function (event) { document.title = "done " + JSON.stringify({ error: event.message }); });
  setInterval(function () {
    if (!steps.length || /^done/.test(document.title)) return;
    document.title = "waiting for " + steps[0][0] + " " + document.getElementById("failure-reason").textContent;
    if (steps[0][1]()) steps.shift()[2]();
  }, 50);
})();
