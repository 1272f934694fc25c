import CalSupport
import Foundation

/// Converts the HTML that calendar programs put into descriptions to plain text, in linear time.
struct HTMLText {
    /// Calendars mix a few tags with real line breaks. Only with these tags is the layout all in the markup.
    private static let layoutTags: Set = ["html", "body", "p", "div", "table"]
    private static let maxIndent = 8

    private let keepsLineBreaks: Bool
    private var output = ""
    /// What goes before the next word.
    private var pending = (lineBreaks: 0, hasSpace: false, bullet: "")
    /// For each open list the number of its next item, or `nil` if it has bullets.
    private var lists: [Int?] = []
    private var link: (address: String, text: String)?
    private var isHidden = false
    private var isPreformatted = false

    /// `nil` if `text` is not HTML.
    static func plainText(of text: String) -> String? {
        guard text.utf8.contains(UInt8(ascii: "<")) else { return nil }

        let pieces = HTMLReader().pieces(of: text)
        let tags = pieces.compactMap(\.tag)
        guard tags.contains(where: \.provesHTML) else { return nil }

        var writer = HTMLText(keepsLineBreaks: !tags.contains { layoutTags.contains($0.name) })
        for (tag, text) in pieces {
            if let tag {
                writer.apply(tag)
            }
            writer.write(text)
        }
        writer.closeLink()
        return writer.output
    }

    private init(keepsLineBreaks: Bool) {
        self.keepsLineBreaks = keepsLineBreaks
    }

    private mutating func apply(_ tag: HTMLReader.Tag) {
        switch tag.name {
        case "script", "style", "title":
            isHidden = !tag.isClosing
        case _ where isHidden:
            break
        case "br":
            pending.lineBreaks += 1
        case "td", "th":
            pending.hasSpace = true
        case "img":
            write(tag.attributes["alt"] ?? "")
        case "a":
            closeLink()
            link = tag.attributes["href"].map { ($0.trimmed, "") }
        case "p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "hr":
            pending.lineBreaks = max(pending.lineBreaks, lists.isEmpty ? 2 : 1)
        case "div", "tr", "dt", "dd", "section", "article", "header", "footer", "center", "ul", "ol", "li":
            pending.lineBreaks = max(pending.lineBreaks, 1)
        default:
            break
        }

        switch (tag.name, tag.isClosing) {
        case ("pre", _): isPreformatted = !tag.isClosing
        case ("ul", false): lists.append(nil)
        case ("ol", false): lists.append(Int(Int32(tag.attributes["start"] ?? "") ?? 1))
        case ("ul", true), ("ol", true): _ = lists.popLast()
        case ("li", _): pending.bullet = tag.isClosing ? "" : nextBullet()
        default: break
        }
    }

    private mutating func nextBullet() -> String {
        let indent = String(repeating: "  ", count: (lists.count - 1).clamped(to: 0...Self.maxIndent))
        guard let number = lists.last ?? nil else { return indent + "• " }

        lists[lists.count - 1] = number + 1
        return "\(indent)\(number). "
    }

    private mutating func write(_ text: String) {
        guard !isHidden else { return }
        link?.text += text

        for scalar in text.unicodeScalars {
            switch scalar {
            case "\n" where isPreformatted || keepsLineBreaks && lists.isEmpty:
                pending.lineBreaks += 1
            case " " where !isPreformatted, "\t" where !isPreformatted, "\n", "\r", "\u{A0}":
                pending.hasSpace = true
            default:
                let lineBreaks = String(repeating: "\n", count: min(pending.lineBreaks, 2))
                if !output.isEmpty {
                    output += lineBreaks.isEmpty && pending.hasSpace ? " " : lineBreaks
                }
                output += pending.bullet + String(scalar)
                pending = (0, false, "")
            }
        }
    }

    /// Puts the address after the link's text, unless the text says it already.
    private mutating func closeLink() {
        guard let (address, written) = link.take() else { return }

        let text = written.trimmingCharacters(in: .whitespacesAndNewlines)
        let spellings = ["", "mailto:", "tel:", "http://", "https://"].flatMap { [$0 + text, $0 + text + "/"] }
        guard !address.isEmpty, !address.hasPrefix("#"), !spellings.contains(address) else { return }

        if text.isEmpty {
            write(address)
        } else {
            output += " (\(address))"
        }
    }
}

/// Splits HTML into tags and text. Only known elements count, so `<ann@example.org>` and `a < b` are text.
private struct HTMLReader {
    struct Tag {
        let name: String
        let isClosing: Bool
        let attributes: [String: String]
        /// Whether plain text would hardly hold it by chance, as `a<b and c>d` holds an opening tag.
        let provesHTML: Bool
    }

    private static let elements = Set(
        """
        a abbr address article aside b big blockquote body br button caption center cite code col colgroup dd del div \
        dl dt em figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html html-blob i img input ins \
        kbd label li link main mark meta nav ol p pre q s script section small span strike strong style sub sup table \
        tbody td tfoot th thead time title tr tt u ul wbr
        """.components(separatedBy: " "))
    private static let entities = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": "\u{A0}", "shy": "", "zwnj": "\u{200C}",
        "ndash": "–", "mdash": "—", "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "bdquo": "„", "laquo": "«",
        "raquo": "»", "hellip": "…", "bull": "•", "middot": "·", "copy": "©", "reg": "®", "trade": "™", "deg": "°",
        "sect": "§", "times": "×", "euro": "€", "pound": "£", "yen": "¥", "rarr": "→", "iexcl": "¡", "iquest": "¿",
        "szlig": "ß", "aelig": "æ", "AElig": "Æ", "oelig": "œ", "OElig": "Œ", "oslash": "ø", "Oslash": "Ø",
    ]
    /// What follows the letter in an entity such as `&auml;`.
    private static let accents = [
        "grave": "\u{300}", "acute": "\u{301}", "circ": "\u{302}", "tilde": "\u{303}", "uml": "\u{308}",
        "ring": "\u{30A}", "caron": "\u{30C}", "cedil": "\u{327}",
    ]

    // A tag holds no `<`, and its quantifiers are possessive, which keeps a scan linear.
    private let tagPattern = #/(/?)([\w:-]++)([\s/](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)?>/#
    private let attributePattern = #/(?i)\s(href|start|alt)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+))/#
    private let commentPattern = #/(?s)<!--.*?(?:-->|$)|<(?:!|\?xml)[^>]*+>?/#
    private let entityPattern = #/&(?:#(\d{1,8})|#[xX](\w{1,8})|(\w{2,8}));/#

    /// Each tag with the text after it, without comments.
    func pieces(of html: String) -> [(tag: Tag?, text: String)] {
        let parts = html.replacing(commentPattern, with: "").unicodeScalars
            .split(separator: "<", omittingEmptySubsequences: false).map(String.init)

        return [(nil, decoded(parts[0]))]
            + parts.dropFirst().map { part in
                guard let match = part.prefixMatch(of: tagPattern), let tag = tag(from: match.output) else {
                    return (nil, "<" + decoded(part))
                }
                return (tag, decoded(String(part[match.range.upperBound...])))
            }
    }

    private func tag(from match: (Substring, slash: Substring, name: Substring, rest: Substring?)) -> Tag? {
        let name = match.name.lowercased()
        let isFromOffice = ["o:", "v:", "w:"].contains(where: name.hasPrefix)
        guard Self.elements.contains(name) || isFromOffice else { return nil }

        let rest = match.rest ?? ""
        var attributes: [String: String] = [:]
        for attribute in rest.matches(of: attributePattern) {
            attributes[attribute.1.lowercased()] = decoded(String(attribute.2 ?? attribute.3 ?? attribute.4 ?? ""))
        }

        let isClosing = !match.slash.isEmpty
        let isBare = rest.allSatisfy { $0.isWhitespace || $0 == "/" }
        let standsAlone = ["br", "hr", "p", "li", "img"].contains(name) && (isBare || rest.contains("\""))
        let provesHTML = isClosing ? isBare : standsAlone || name == "a" && attributes["href"] != nil
        return Tag(name: name, isClosing: isClosing, attributes: attributes, provesHTML: provesHTML)
    }

    private func decoded(_ text: String) -> String {
        text.replacing(entityPattern) { match in
            let (entity, decimal, hex, name) = match.output
            if let number = UInt32(decimal ?? "") ?? UInt32(hex ?? "", radix: 16) {
                // For the numbers of control characters, programs mean those of Windows-1252.
                let windows = (128..<160).contains(number) ? [UInt8(number)] : nil
                return windows.flatMap { String(bytes: $0, encoding: .windowsCP1252) }
                    ?? String(Unicode.Scalar(number) ?? "\u{FFFD}")
            }
            if let name, let accent = Self.accents[String(name.dropFirst())] {
                return (String(name.prefix(1)) + accent).precomposedStringWithCanonicalMapping
            }
            return Self.entities[String(name ?? "")] ?? String(entity)
        }
    }
}
