import CalSupport

/// `<a href="…">` or `</a>`.
struct HTMLTag {
    private static let knownNames: Set<String> = [
        "a", "abbr", "address", "article", "aside", "b", "big", "blockquote", "body", "br", "button", "caption",
        "center", "cite", "code", "col", "colgroup", "dd", "del", "div", "dl", "dt", "em", "figcaption", "figure",
        "font", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "html", "html-blob", "i",
        "img", "input", "ins", "kbd", "label", "li", "link", "main", "mark", "meta", "nav", "ol", "p", "pre", "q", "s",
        "script", "section", "small", "span", "strike", "strong", "style", "sub", "sup", "table", "tbody", "td",
        "tfoot", "th", "thead", "time", "title", "tr", "tt", "u", "ul", "wbr",
    ]
    /// The namespaces of what Word and Outlook add.
    private static let officePrefixes: [String] = ["o:", "v:", "w:"]
    private static let namesWithoutClosing: Set<String> = ["br", "hr", "p", "li", "img"]

    /// In lower case.
    let name: String
    let isClosing: Bool
    /// The index after its `>`.
    let end: Int
    private let attributes: ArraySlice<UInt8>

    /// The tag that `bytes` start with, if they do. It never looks past the next `<`, which keeps a scan linear.
    init?(startOf bytes: ArraySlice<UInt8>) {
        var rest = bytes.dropFirst()
        isClosing = rest.starts(with: "/".utf8)
        if isClosing {
            rest.removeFirst()
        }

        let written = rest.prefix { $0.isLetter || $0.isDigit || $0 == ":" || $0 == "-" }
        let name = String(utf8: written).asciiLowercased
        guard Self.knownNames.contains(name) || Self.officePrefixes.contains(where: name.hasPrefix) else { return nil }

        rest = rest[written.endIndex...]
        guard let next = rest.first, next.isHTMLSpace || next == "/" || next == ">" else { return nil }
        guard let bracket = Self.closingBracket(in: rest) else { return nil }

        self.name = name
        attributes = rest[..<bracket]
        end = bracket + 1
    }

    /// Whether plain text would hardly hold it by chance, as `a<b and c>d` holds an opening tag.
    var provesHTML: Bool {
        let isBare = attributes.allSatisfy { $0.isHTMLSpace || $0 == "/" }
        guard !isClosing else { return isBare }
        guard name != "a" else { return self["href"] != nil }
        return Self.namesWithoutClosing.contains(name) && (isBare || attributes.contains { $0 == "\"" })
    }

    /// The value of an attribute, with its entities replaced.
    subscript(attribute: String) -> String? {
        var rest = attributes
        while let equals = rest.firstIndex(where: { $0 == "=" }) {
            let name = rest[..<equals].split(whereSeparator: \.isHTMLSpace).last ?? []
            rest = rest[(equals + 1)...].drop(while: \.isHTMLSpace)

            let value: ArraySlice<UInt8>
            if let quote = rest.first, quote.isQuote {
                value = rest.dropFirst().prefix { $0 != quote }
            } else {
                value = rest.prefix { !$0.isHTMLSpace }
            }

            if String(utf8: name).asciiLowercased == attribute {
                return String(utf8: HTMLEntity.decoded(value))
            }
            rest = rest[value.endIndex...].dropFirst()
        }
        return nil
    }

    private static func closingBracket(in bytes: ArraySlice<UInt8>) -> Int? {
        var openQuote: UInt8?
        var followsEquals = false
        for index in bytes.indices {
            let byte = bytes[index]
            guard byte != "<" else { return nil }

            if byte == openQuote {
                openQuote = nil
            } else if openQuote == nil, byte == ">" {
                return index
            } else if openQuote == nil, followsEquals, byte.isQuote {
                openQuote = byte
            }
            followsEquals = byte == "=" || followsEquals && byte.isHTMLSpace
        }
        return nil
    }
}

extension UInt8 {
    var isHTMLSpace: Bool { isBlank || isLineEnd }

    fileprivate var isQuote: Bool { self == "\"" || self == "'" }
}
