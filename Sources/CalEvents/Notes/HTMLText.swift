import CalSupport

/// Writes HTML as plain text, in time that is linear in its length.
struct HTMLText {
    private static let hiddenNames: Set<String> = ["script", "style", "title"]
    private static let paragraphNames: Set<String> = [
        "p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "hr",
    ]
    private static let lineNames: Set<String> = [
        "div", "tr", "dt", "dd", "section", "article", "header", "footer", "address", "center", "caption",
    ]
    /// Calendars mix a few tags with real line breaks. Only with these is the layout all in the tags.
    private static let layoutNames: Set<String> = ["html", "body", "p", "div", "table"]
    private static let deepestIndent: Int = 8

    private let keepsLineBreaks: Bool
    private var output: [UInt8] = []
    /// What parts the next word from the last. It is dropped at both ends of the text.
    private var pendingBreaks: Int = 0
    private var hasPendingSpace: Bool = false
    private var pendingMarker: String = ""

    /// For each open list the number of its next item, or `nil` if it has bullets.
    private var lists: [Int?] = []
    private var link: (address: String, textStart: Int)?
    private var hiddenElement: String?
    private var isPreformatted: Bool = false

    /// `nil` if `text` is not HTML.
    static func plainText(of text: String) -> String? {
        guard text.containsByte(where: { $0 == "<" }) else { return nil }

        let tokens = HTMLToken.all(in: Array(text.utf8))
        let tags = tokens.lazy.compactMap(\.tag)
        guard tags.contains(where: \.provesHTML) else { return nil }

        var writer = HTMLText(keepsLineBreaks: !tags.contains { layoutNames.contains($0.name) })
        for token in tokens {
            writer.take(token)
        }
        writer.closeLink()
        return String(utf8: writer.output)
    }

    private init(keepsLineBreaks: Bool) {
        self.keepsLineBreaks = keepsLineBreaks
    }

    private mutating func take(_ token: HTMLToken) {
        if let hiddenElement {
            if let tag = token.tag, tag.isClosing, tag.name == hiddenElement {
                self.hiddenElement = nil
            }
            return
        }

        switch token {
        case .text(let bytes): take(text: HTMLEntity.decoded(bytes))
        case .tag(let tag): take(tag)
        }
    }

    private mutating func take(text: [UInt8]) {
        let breaksLines = isPreformatted || keepsLineBreaks && lists.isEmpty

        var rest = text[...]
        while let byte = rest.first {
            let isNoBreakSpace = rest.starts(with: "\u{A0}".utf8)
            if isNoBreakSpace {
                rest.removeFirst()
            }
            rest.removeFirst()

            if byte == .lineFeed, breaksLines {
                pendingBreaks += 1
            } else if isNoBreakSpace || byte.isLineEnd || byte.isBlank && !isPreformatted {
                hasPendingSpace = true
            } else {
                writePending()
                output.append(byte)
            }
        }
    }

    private mutating func take(_ tag: HTMLTag) {
        switch tag.name {
        case "br":
            pendingBreaks += 1
        case "a":
            closeLink()
            link = tag["href"].map { ($0.trimmed, output.count) }
        case "ul", "ol":
            takeList(tag)
        case "li":
            takeItem(tag)
        case "td", "th":
            hasPendingSpace = true
        case "img":
            take(text: Array((tag["alt"] ?? "").utf8))
        case _ where Self.hiddenNames.contains(tag.name) && !tag.isClosing:
            hiddenElement = tag.name
        case _ where Self.paragraphNames.contains(tag.name) && lists.isEmpty:
            pendingBreaks = 2
        case _ where Self.paragraphNames.contains(tag.name) || Self.lineNames.contains(tag.name):
            endLine()
        default:
            break
        }

        if tag.name == "pre" {
            isPreformatted = !tag.isClosing
        }
    }

    private mutating func takeList(_ tag: HTMLTag) {
        endLine()
        if tag.isClosing {
            _ = lists.popLast()
        } else if tag.name == "ol" {
            lists.append(tag["start"].flatMap { Int32($0) }.map(Int.init) ?? 1)
        } else {
            lists.append(nil)
        }
    }

    private mutating func takeItem(_ tag: HTMLTag) {
        endLine()
        pendingMarker = ""
        guard !tag.isClosing else { return }

        let depth = (lists.count - 1).clamped(to: 0...Self.deepestIndent)
        pendingMarker = String(repeating: "  ", count: depth)
        if let number = lists.last ?? nil {
            pendingMarker += "\(number). "
            lists[lists.count - 1] = number + 1
        } else {
            pendingMarker += "• "
        }
    }

    /// Puts the address after the link's text, unless the text says it already.
    private mutating func closeLink() {
        guard let (address, textStart) = link else { return }
        link = nil

        let text = String(utf8: output[textStart...]).trimmed
        let spellings = ["", "mailto:", "tel:", "http://", "https://"].flatMap { [$0 + text, $0 + text + "/"] }
        guard !address.isEmpty, !address.hasPrefix("#"), !spellings.contains(address) else { return }

        if text.isEmpty {
            take(text: Array(address.utf8))
        } else {
            output += " (\(address))".utf8
        }
    }

    private mutating func endLine() {
        pendingBreaks = max(pendingBreaks, 1)
    }

    private mutating func writePending() {
        if !output.isEmpty, pendingBreaks > 0 {
            output += repeatElement(.lineFeed, count: min(pendingBreaks, 2))
        } else if !output.isEmpty, hasPendingSpace {
            output.append(.space)
        }
        output += pendingMarker.utf8

        pendingBreaks = 0
        hasPendingSpace = false
        pendingMarker = ""
    }
}
