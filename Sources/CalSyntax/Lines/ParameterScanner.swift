import CalSupport

/// Walks the parameters of an unfolded line.
struct ParameterScanner {
    /// One `NAME=value`, as it is written.
    typealias Match = (name: ArraySlice<UInt8>, value: ArraySlice<UInt8>)

    /// What has not been scanned. At first it is all that follows the property's name.
    private(set) var rest: ArraySlice<UInt8>

    init(_ line: ArraySlice<UInt8>) {
        rest = line.drop(while: \.isNameByte)
    }

    /// The next parameter. The scanner stops before the colon, or before what is no parameter.
    mutating func next() -> Match? {
        guard rest.first == UInt8(ascii: ";") else { return nil }
        let name = rest.dropFirst().prefix(while: \.isNameByte)
        let afterName = rest[name.endIndex...]
        guard !name.isEmpty, afterName.first == UInt8(ascii: "="), let end = Self.endOfValue(in: afterName) else {
            return nil
        }

        rest = afterName[end...]
        return (name, afterName[..<end].dropFirst())
    }

    /// Scans all parameters, and returns the last.
    @discardableResult
    mutating func skipAll() -> Match? {
        var last: Match?
        while let match = next() {
            last = match
        }
        return last
    }

    /// The index of the first semicolon or colon outside quotes, or else the end. It is `nil` if a quote stays open.
    static func endOfValue(in bytes: ArraySlice<UInt8>) -> Int? {
        var isQuoted = false
        for index in bytes.indices {
            if bytes[index] == "\"" {
                isQuoted.toggle()
            } else if !isQuoted, bytes[index].endsParameter {
                return index
            }
        }
        return isQuoted ? nil : bytes.endIndex
    }
}

extension UInt8 {
    var endsParameter: Bool { self == ";" || self == ":" }
}
