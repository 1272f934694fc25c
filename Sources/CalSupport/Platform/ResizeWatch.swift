import Foundation

/// Calls back when the terminal's size changes.
///
/// `SIGWINCH` is ignored by default, so macOS discards it before `sigwait` could see it. A dispatch source gets it.
/// Sources are thread-safe, though not every platform marks them as `Sendable`.
final class ResizeWatch: @unchecked Sendable {
    private let source: any DispatchSourceSignal
    private let hasEnded: DispatchSemaphore = DispatchSemaphore(value: 0)

    /// Returns once the system is watching, so no later change is missed.
    init(_ onResize: @escaping @Sendable () -> Void) {
        let hasBegun = DispatchSemaphore(value: 0)
        source = DispatchSource.makeSignalSource(signal: SIGWINCH, queue: DispatchQueue(label: "resizes"))
        source.setEventHandler { onResize() }
        source.setRegistrationHandler { hasBegun.signal() }
        source.setCancelHandler { [hasEnded] in hasEnded.signal() }
        source.activate()
        hasBegun.wait()
    }

    /// Returns once there can be no further call.
    func end() {
        source.cancel()
        hasEnded.wait()
    }
}
