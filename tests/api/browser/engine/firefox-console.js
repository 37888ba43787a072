// Runs in Firefox's own window. Gathers in `pageMessages` what pages put on the console, which geckodriver cannot tell.
/* global Cc, Ci, Services, sendAsyncMessage */

/** Runs in each of Firefox's child processes. */
function forwardMessages() {
  const forward = (source, text) => {
    // A process may start as a spare, and be given pages only later.
    const showsPages = Services.appinfo.remoteType.startsWith("web");
    const isInternal = /^(about|chrome|moz-extension|moz-src|resource):/.test(source);
    // Firefox cuts short any script that happens to run while it ends the process of a page that has been left.
    const wasLeft = text.includes("Script terminated by timeout");
    if (showsPages && !isInternal && !wasLeft) sendAsyncMessage("page-message", text);
  };
  Services.console.registerListener((entry) => {
    if (entry instanceof Ci.nsIScriptError) forward(entry.sourceName, entry.message);
  });
  const calls = Cc["@mozilla.org/consoleAPI-storage;1"].getService(Ci.nsIConsoleAPIStorage);
  calls.addLogEventListener(
    (call) => forward(call.filename, `console.${call.level}: ${call.arguments}`),
    Services.scriptSecurityManager.getSystemPrincipal(),
  );
}

window.pageMessages = [];
Services.ppmm.addMessageListener("page-message", ({ data }) => window.pageMessages.push(data));
// The main process, which shows no pages, declines this script and logs "unsafe filename".
Services.ppmm.loadProcessScript(`data:,${encodeURIComponent(`(${forwardMessages})()`)}`, true);
