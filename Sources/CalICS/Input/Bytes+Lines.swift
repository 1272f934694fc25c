import CalSupport

extension ArraySlice<UInt8> {
    /// Takes off the first line, whichever way it ends, and gives it without its end.
    mutating func popLine() -> ArraySlice<UInt8>? {
        guard !isEmpty else { return nil }
        let line = prefix { !$0.isLineEnd }
        self = self[line.endIndex...]

        if starts(with: [.carriageReturn, .lineFeed]) {
            self = dropFirst()
        }
        self = dropFirst()
        return line
    }
}

extension [UInt8] {
    /// Whether a line starts so, in any case and after any indentation.
    func hasLine(startingWith upperCaseText: String) -> Bool {
        var rest = self[...]
        while let line = rest.popLine() {
            if line.drop(while: \.isBlank).starts(withAnyCase: upperCaseText) {
                return true
            }
        }
        return false
    }
}

extension Collection<UInt8> {
    /// The length of the UTF-8 byte-order mark that the bytes start with, or 0.
    var lengthOfByteOrderMark: Int {
        let mark = "\u{FEFF}".utf8
        guard first == mark.first, starts(with: mark) else { return 0 }
        return mark.count
    }

    func starts(withAnyCase upperCaseText: String) -> Bool {
        starts(with: upperCaseText.utf8) { $0.uppercased == $1 }
    }
}
