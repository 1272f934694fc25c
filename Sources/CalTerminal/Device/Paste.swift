/// The bytes between the marks that a terminal puts around pasted text.
struct Paste {
    private static let closing: [UInt8] = Array("\u{1B}[201~".utf8)
    private static let interrupt: UInt8 = 0x03
    /// What comes after so many bytes is dropped.
    private static let mostBytes: Int = 1 << 16

    /// A pause does not end a paste, or on a slow line its rest would run as keys.
    var hasPaused: Bool = false
    private var bytes: [UInt8] = []
    /// The last bytes, which may turn out to be the closing mark.
    private var tail: [UInt8] = []

    /// Gives a key once the paste is over.
    mutating func take(_ byte: UInt8) -> Key? {
        // If the closing mark was lost, Ctrl-C is the way out.
        guard !(hasPaused && byte == Self.interrupt) else { return .control("c") }
        hasPaused = false

        tail.append(byte)
        if tail.count > Self.closing.count {
            let oldest = tail.removeFirst()
            if bytes.count < Self.mostBytes {
                bytes.append(oldest)
            }
        }

        guard tail == Self.closing else { return nil }
        return .paste(String(decoding: bytes, as: UTF8.self))
    }
}
