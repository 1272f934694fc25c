import CalSupport

/// One thing that the user did with the keyboard or the mouse.
package enum Key: Hashable, Sendable {
    case character(Character)
    case up, down, left, right
    case pageUp, pageDown, home, end
    case enter, escape, backspace, delete, tab, backTab
    /// A letter with Control held, in lower case.
    case control(Character)
    /// The keys that edit text by words: Alt with `b`, `f`, Backspace and `d`, or Control with an arrow.
    case wordLeft, wordRight, backspaceWord, deleteWord
    /// Alt with Enter.
    case lineBreak
    /// Text that was pasted. It is never a command.
    case paste(String)
    /// The left button went down. Places count from zero at the top left.
    case click(column: Int, row: Int)
    /// The wheel turned one step: 1 is down, and -1 is up.
    case wheel(Int, column: Int, row: Int)
}

/// Turns the bytes from a terminal into keys, however they are split between reads. Unknown sequences are dropped.
struct KeyDecoder {
    private static let escape: UInt8 = 0x1B
    private static let printableBytes: ClosedRange<UInt8> = 0x20...0x7E
    /// The bytes that start a UTF-8 character of several bytes, and those that go on with one.
    private static let leadingBytes: ClosedRange<UInt8> = 0xC2...0xF4
    private static let continuationBytes: ClosedRange<UInt8> = 0x80...0xBF
    /// Control with the letters from A to Z.
    private static let controlBytes: ClosedRange<UInt8> = 0x01...0x1A

    /// A sequence is Escape and `[` or `O`, then parameters, then a final byte.
    private static let introducerLength = 2
    private static let finalBytes: ClosedRange<UInt8> = 0x40...0x7E
    /// No key is longer, so noise cannot pile up.
    private static let maxSequenceLength = 64

    private static let pasteOpening = Array("\u{1B}[200~".utf8)
    /// What follows Escape when Alt is held.
    private static let altKeys: [UInt8: Key] = [
        UInt8(ascii: "b"): .wordLeft, UInt8(ascii: "f"): .wordRight, UInt8(ascii: "d"): .deleteWord,
        UInt8(ascii: "\r"): .lineBreak, 0x7F: .backspaceWord,
    ]

    private var pending: [UInt8] = []
    private var paste: Paste?

    /// Whether a key has begun and not ended.
    var isWaiting: Bool { !pending.isEmpty || paste?.hasPaused == false }

    mutating func decode(_ bytes: some Sequence<UInt8>) -> [Key] {
        bytes.flatMap { take($0) }
    }

    /// Gives up on the rest of a key. Only a pause tells Escape from the start of a sequence.
    mutating func flush() -> [Key] {
        paste?.hasPaused = true

        defer { pending = [] }
        return pending == [Self.escape] ? [.escape] : []
    }

    private var isInSequence: Bool { pending.first == Self.escape }

    private mutating func take(_ byte: UInt8) -> [Key] {
        guard paste == nil else { return takePasted(byte) }
        guard !pending.isEmpty else { return begin(with: byte) }

        if pending == [Self.escape], let key = Self.altKeys[byte] {
            pending = []
            return [key]
        }
        guard continues(with: byte) else { return flush() + begin(with: byte) }

        pending.append(byte)
        guard isComplete(endingIn: byte) else { return [] }

        defer { pending = [] }
        if pending == Self.pasteOpening {
            paste = Paste()
        }
        return pendingKey(endingIn: byte).map { [$0] } ?? []
    }

    private mutating func takePasted(_ byte: UInt8) -> [Key] {
        guard let key = paste?.take(byte) else { return [] }

        paste = nil
        return [key]
    }

    private mutating func begin(with byte: UInt8) -> [Key] {
        switch byte {
        case Self.escape, Self.leadingBytes:
            pending = [byte]
            return []
        case UInt8(ascii: "\n"), UInt8(ascii: "\r"):
            return [.enter]
        case UInt8(ascii: "\t"):
            return [.tab]
        case 0x08, 0x7F:
            return [.backspace]
        case Self.controlBytes:
            let letter = byte - Self.controlBytes.lowerBound + UInt8(ascii: "a")
            return [.control(Character(Unicode.Scalar(letter)))]
        case Self.printableBytes:
            return [.character(Character(Unicode.Scalar(byte)))]
        default:
            return []
        }
    }

    private func continues(with byte: UInt8) -> Bool {
        guard isInSequence else { return Self.continuationBytes.contains(byte) }
        guard pending.count >= Self.introducerLength else { return "[O".utf8.contains(byte) }
        return Self.printableBytes.contains(byte) && pending.count < Self.maxSequenceLength
    }

    private func isComplete(endingIn byte: UInt8) -> Bool {
        if isInSequence {
            return pending.count > Self.introducerLength && Self.finalBytes.contains(byte)
        }

        // The first byte of a UTF-8 character starts with as many ones as the character has bytes.
        let characterLength = (~pending[0]).leadingZeroBitCount
        return pending.count == characterLength
    }

    private func pendingKey(endingIn final: UInt8) -> Key? {
        guard isInSequence else { return String(validating: pending, as: UTF8.self)?.first.map(Key.character) }

        let parameters = pending.dropFirst(Self.introducerLength).dropLast()
        let isMouseReport = parameters.first == UInt8(ascii: "<")
        guard isMouseReport else { return Self.key(final: final, numbers: Self.numbers(in: parameters)) }

        let isPress = final == UInt8(ascii: "M")
        return isPress ? Self.mouse(Self.numbers(in: parameters.dropFirst())) : nil
    }

    private static func numbers(in parameters: ArraySlice<UInt8>) -> [Int] {
        parameters.split(separator: UInt8(ascii: ";")).compactMap { Int(digits: $0) }
    }

    private static func key(final: UInt8, numbers: [Int]) -> Key? {
        let hasAltOrControl = numbers == [1, 3] || numbers == [1, 5]

        return switch (Unicode.Scalar(final), numbers.first) {
        case ("A", _): .up
        case ("B", _): .down
        case ("C", _) where hasAltOrControl: .wordRight
        case ("D", _) where hasAltOrControl: .wordLeft
        case ("C", _): .right
        case ("D", _): .left
        case ("H", _), ("~", 1), ("~", 7): .home
        case ("F", _), ("~", 4), ("~", 8): .end
        case ("Z", _): .backTab
        case ("~", 3): .delete
        case ("~", 5): .pageUp
        case ("~", 6): .pageDown
        default: nil
        }
    }

    /// The numbers are the button, then the column and the row, counted from one.
    private static func mouse(_ numbers: [Int]) -> Key? {
        guard numbers.count == 3 else { return nil }
        let column = numbers[1] - 1
        let row = numbers[2] - 1

        switch MouseButton(rawValue: numbers[0] & ~MouseButton.modifierBits) {
        case .left: return .click(column: column, row: row)
        case .wheelUp: return .wheel(-1, column: column, row: row)
        case .wheelDown: return .wheel(1, column: column, row: row)
        case nil: return nil
        }
    }
}

/// The buttons that do something, by their numbers in a mouse report.
private enum MouseButton: Int {
    case left = 0
    case wheelUp = 64
    case wheelDown = 65

    /// What Shift, Alt and Control add to the number.
    static let modifierBits = 0b11100
}

/// The bytes between the marks that a terminal puts around pasted text.
private struct Paste {
    private static let closing = Array("\u{1B}[201~".utf8)
    private static let interrupt: UInt8 = 0x03
    /// What comes after so many bytes is dropped.
    private static let maxBytes = 1 << 16

    /// A pause does not end a paste, or on a slow line its rest would run as keys.
    var hasPaused = false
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
            if bytes.count < Self.maxBytes {
                bytes.append(oldest)
            }
        }

        return tail == Self.closing ? .paste(String(decoding: bytes, as: UTF8.self)) : nil
    }
}
