import CalSupport

/// Turns the bytes from a terminal into keys, however they are split between reads. Unknown sequences are dropped.
struct KeyDecoder {
    private static let escape: UInt8 = 0x1B
    /// No key is longer, so noise cannot pile up.
    private static let longestSequence: Int = 64

    private var pending: [UInt8] = []

    /// Whether a key has begun and not ended.
    var isWaiting: Bool { !pending.isEmpty }

    mutating func decode(_ bytes: some Sequence<UInt8>) -> [Key] {
        bytes.flatMap { take($0) }
    }

    /// Gives up on the rest of a key. Only a pause tells Escape from the start of a sequence.
    mutating func flush() -> [Key] {
        defer { pending = [] }
        return pending == [Self.escape] ? [.escape] : []
    }

    private mutating func take(_ byte: UInt8) -> [Key] {
        guard let first = pending.first else { return begin(with: byte) }
        let isSequence = first == Self.escape
        guard continues(with: byte) else { return flush() + begin(with: byte) }
        pending.append(byte)
        let isComplete =
            isSequence ? pending.count > 2 && byte >= 0x40 : pending.count == (~first).leadingZeroBitCount
        guard isComplete else { return [] }
        defer { pending = [] }
        let key = isSequence ? Self.key(pending.dropFirst(2).dropLast(), final: byte) : Self.character(pending)
        return key.map { [$0] } ?? []
    }

    private func continues(with byte: UInt8) -> Bool {
        guard pending.first == Self.escape else { return byte & 0xC0 == 0x80 }
        if pending.count == 1 { return "[O".utf8.contains(byte) }
        return (0x20...0x7E).contains(byte) && pending.count < Self.longestSequence
    }

    private mutating func begin(with byte: UInt8) -> [Key] {
        switch byte {
        case Self.escape, 0xC2...0xF4:
            pending = [byte]
            return []
        case 0x0A, 0x0D: return [.enter]
        case 0x09: return [.tab]
        case 0x08, 0x7F: return [.backspace]
        case 0x01...0x1A: return [.control(Character(Unicode.Scalar(byte + 0x60)))]
        case 0x20...0x7E: return [.character(Character(Unicode.Scalar(byte)))]
        default: return []
        }
    }

    private static func character(_ bytes: [UInt8]) -> Key? {
        String(validating: bytes, as: UTF8.self)?.first.map(Key.character)
    }

    private static func key(_ parameters: ArraySlice<UInt8>, final: UInt8) -> Key? {
        let isMouse = parameters.first == UInt8(ascii: "<")
        let numbers = parameters.dropFirst(isMouse ? 1 : 0).split(separator: UInt8(ascii: ";"))
            .compactMap { Int(digits: $0) }
        if isMouse { return final == UInt8(ascii: "M") ? mouse(numbers) : nil }
        switch (Unicode.Scalar(final), numbers.first) {
        case ("A", _): return .up
        case ("B", _): return .down
        case ("C", _): return .right
        case ("D", _): return .left
        case ("H", _), ("~", 1), ("~", 7): return .home
        case ("F", _), ("~", 4), ("~", 8): return .end
        case ("Z", _): return .backTab
        case ("~", 5): return .pageUp
        case ("~", 6): return .pageDown
        default: return nil
        }
    }

    private static func mouse(_ numbers: [Int]) -> Key? {
        guard numbers.count == 3 else { return nil }
        let (column, row) = (numbers[1] - 1, numbers[2] - 1)
        let modifiers = 0b11100
        switch numbers[0] & ~modifiers {
        case 0: return .click(column: column, row: row)
        case 64: return .wheel(-1, column: column, row: row)
        case 65: return .wheel(1, column: column, row: row)
        default: return nil
        }
    }
}
