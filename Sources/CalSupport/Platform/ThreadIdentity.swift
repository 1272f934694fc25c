import CPlatform

/// Tells the running threads apart, at far less cost than Foundation's `Thread`.
package struct ThreadIdentity: Equatable, Sendable {
    package static var current: ThreadIdentity { ThreadIdentity(handle: calkit_current_thread()) }

    private let handle: UInt
}
