import CalSupport

/// Walks the parameters of an unfolded line without copying them.
struct ParameterScanner {
    /// One `NAME=value`, as it is written.
    struct Match {
        let name: ByteView
        let value: ByteView
    }

    private let line: ByteView
    /// The first byte that has not been passed. At first it is the one after the property's name.
    private(set) var position: Int = 0

    @inline(__always)
    init(_ line: ByteView) {
        self.line = line
        position = endOfName(from: 0)
    }

    /// Whether the colon before the value is next.
    var isAtValue: Bool { byte(at: position) == UInt8(ascii: ":") }

    /// The next parameter. The scanner stops before the colon, or before what is no parameter.
    mutating func next() -> Match? {
        guard byte(at: position) == UInt8(ascii: ";") else { return nil }
        let nameStart = position + 1
        let nameEnd = endOfName(from: nameStart)
        guard nameEnd > nameStart, byte(at: nameEnd) == UInt8(ascii: "=") else { return nil }

        let rest = line.view((nameEnd + 1)...)
        guard let length = Self.lengthOfValue(startingWith: rest) else { return nil }
        position = nameEnd + 1 + length
        return Match(name: line.view(nameStart..<nameEnd), value: rest.view(..<length))
    }

    /// The value of the next parameter with that name.
    mutating func value(named upperCaseName: String) -> ByteView? {
        while let match = next() {
            if match.name.spells(upperCaseName) {
                return match.value
            }
        }
        return nil
    }

    /// Passes a semicolon that no parameter follows, and tells whether there was one.
    mutating func passEmptyParameter() -> Bool {
        guard byte(at: position) == UInt8(ascii: ";"), let next = byte(at: position + 1), next.endsParameter else {
            return false
        }
        position += 1
        return true
    }

    /// How many of `bytes` are a parameter's value, or `nil` if a quote is never closed.
    static func lengthOfValue(startingWith bytes: ByteView) -> Int? {
        var isQuoted = false
        for index in bytes.indices {
            if bytes[index] == "\"" {
                isQuoted.toggle()
            } else if !isQuoted, bytes[index].endsParameter {
                return index
            }
        }
        guard !isQuoted else { return nil }
        return bytes.count
    }

    private func byte(at index: Int) -> UInt8? {
        guard index < line.count else { return nil }
        return line[index]
    }

    private func endOfName(from start: Int) -> Int {
        var end = start
        while end < line.count, line[end].isNameByte {
            end += 1
        }
        return end
    }
}

extension UInt8 {
    /// Whether it can be part of the name of a component, property or parameter.
    var isNameByte: Bool { isLetter || isDigit || self == "-" || self == "_" }

    fileprivate var endsParameter: Bool { self == ";" || self == ":" }
}
