import Foundation

/// Ctrl-C, `SIGTERM` and `SIGHUP`. They belong to the program, so no library calls this.
package enum Interruption {
    private static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP]

    /// Makes an interruption remove the footprint's temporary files, call `tidy`, and end the process as it would have.
    ///
    /// Signals that are ignored, as under `nohup`, or blocked are left alone. So a second call does nothing.
    package static func cleanUp(after footprint: WriteTracker, and tidy: @escaping @Sendable () -> Void = {}) {
        let blocked = SignalMask.change(SIG_BLOCK, [])
        let watched = signals.filter { signal in
            let isBlocked = withUnsafePointer(to: blocked) { sigismember($0, signal) == 1 }
            return !isBlocked && hasDefaultAction(signal)
        }
        guard !watched.isEmpty else { return }

        // A blocked signal waits for the thread, which can do what would be unsafe in a handler.
        SignalMask.change(SIG_BLOCK, watched)
        Thread.detachNewThread {
            var awaited = SignalMask.set(of: watched)
            var signal: Int32 = 0
            guard sigwait(&awaited, &signal) == 0 else { return }

            footprint.abandon {
                tidy()
                SignalMask.change(SIG_UNBLOCK, [signal])
                raise(signal)
            }
        }
    }

    private static func hasDefaultAction(_ signal: Int32) -> Bool {
        var action = sigaction()
        sigaction(signal, nil, &action)
        // The handler is the first field, under a name that differs between platforms, and the default is 0.
        return withUnsafeBytes(of: action) { $0.load(as: Int.self) == 0 }
    }
}
