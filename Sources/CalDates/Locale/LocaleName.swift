import CalSupport
import Foundation

/// A locale's name as in `LANG` (`sr_RS.UTF-8@latin`) or as a language tag (`sr-Latn-RS`).
struct LocaleName {
    /// Codes that systems still have locales for, and Foundation lists under their successors.
    private static let retiredLanguages: [String: String] = ["iw": "he", "in": "id", "tl": "fil"]
    private static let scriptsByModifier: [String: String] = [
        "latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva",
    ]

    /// The language, and then any script and region.
    private var parts: [String]

    init(_ text: String) {
        let withoutEncoding = text.prefix { $0 != "." && $0 != "@" }
        parts = withoutEncoding.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }.map(String.init)
        parts[0] = Self.retiredLanguages[parts[0]] ?? parts[0]

        let modifier = text.drop { $0 != "@" }.dropFirst().prefix { $0 != "." }
        let namesScript = parts.dropFirst().first?.count == 4
        guard !isPOSIX, !namesScript, let script = Self.scriptsByModifier[modifier.lowercased()] else { return }

        // With a script that it has no names in, Foundation would not fall back on the language's own.
        if Self.isAvailable("\(language)_\(script)") {
            parts.insert(script, at: 1)
        }
    }

    /// As Foundation spells it: `sr_Latn_RS`.
    var identifier: String { parts.joined(separator: "_") }

    var isPOSIX: Bool { ["", "C", "POSIX"].contains(identifier) }

    /// Whether there are names and conventions for its language.
    var isKnown: Bool { isPOSIX || Self.isAvailable(language) }

    private var language: String { parts[0].lowercased() }

    /// Listing Foundation's locales is slow, and those of the table are among them.
    private static func isAvailable(_ identifier: String) -> Bool {
        LocaleTable.has(identifier) || Locale.availableIdentifiers.contains(identifier)
    }
}
