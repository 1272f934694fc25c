import CalSupport

/// A piece of HTML. Only the tags of known elements count, so `<ann@example.org>` and `a < b` are text.
enum HTMLToken {
    case text(ArraySlice<UInt8>)
    case tag(HTMLTag)

    /// The pieces of `bytes`, without comments.
    static func all(in bytes: [UInt8]) -> [HTMLToken] {
        var tokens: [HTMLToken] = []
        var textStart = 0
        var index = 0

        while let bracket = bytes[index...].firstIndex(where: { $0 == "<" }) {
            if let tag = HTMLTag(startOf: bytes[bracket...]) {
                tokens += [.text(bytes[textStart..<bracket]), .tag(tag)]
                index = tag.end
                textStart = index
            } else if let end = endOfComment(startOf: bytes[bracket...]) {
                tokens.append(.text(bytes[textStart..<bracket]))
                index = end
                textStart = index
            } else {
                index = bracket + 1
            }
        }
        return tokens + [.text(bytes[textStart...])]
    }

    var tag: HTMLTag? {
        guard case .tag(let tag) = self else { return nil }
        return tag
    }

    /// A doctype counts as a comment. One that is never closed takes the rest.
    private static func endOfComment(startOf bytes: ArraySlice<UInt8>) -> Int? {
        guard bytes.starts(with: "<!".utf8) || bytes.starts(with: "<?xml".utf8) else { return nil }

        var closing = ">"
        if bytes.starts(with: "<!--".utf8) {
            closing = "-->"
        }
        guard let start = bytes.indices.first(where: { bytes[$0...].starts(with: closing.utf8) }) else {
            return bytes.endIndex
        }
        return start + closing.utf8.count
    }
}
