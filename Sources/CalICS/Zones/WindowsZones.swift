import CalSupport
import Foundation
import Synchronization

/// The names that Windows and Outlook have for zones.
enum WindowsZones {
    fileprivate struct Row {
        /// The IANA name.
        let identifier: String
        let name: String
        /// In standard time, as the label has it.
        let offset: Int
        /// Outlook's English label, without the offset.
        let label: String
    }

    private static let maxNameLength = 256

    fileprivate static let all = table.split(separator: "\n").map { line in
        let fields = line.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
        return Row(
            identifier: fields[0], name: fields[1], offset: OffsetName.seconds(in: fields[2]) ?? 0, label: fields[3])
    }

    /// IANA names, by the key of each Windows name and label.
    private static let identifiers: [String: String] = {
        var identifiers: [String: String] = [:]
        for row in all {
            for key in [row.name, row.label].map(key(for:)) where identifiers[key] == nil {
                identifiers[key] = row.identifier
            }
        }
        return identifiers
    }()

    /// The IANA name for `Pacific Standard Time`, `Pacific Standard Time 1` or `(UTC-08:00) Pacific Time (US & Canada)`.
    static func identifier(for name: String) -> String? {
        var bytes = Array(name.utf8.prefix(maxNameLength)).trimmed
        let startsWithOffset = ["(UTC", "(GMT"].contains(String(utf8: bytes.prefix(4)).uppercased())
        if startsWithOffset {
            bytes = bytes.drop { $0 != ")" }.dropFirst()
        }
        if let identifier = identifiers[key(for: String(utf8: bytes))] {
            return identifier
        }

        // Outlook numbers the copies of a zone. In `UTC+12`, though, the number is part of the name.
        let digitCount = bytes.reversed().prefix(while: \.isDigit).count
        let unnumbered = String(utf8: bytes.dropLast(digitCount))
        guard unnumbered.hasSuffix(" ") || unnumbered.hasSuffix("Time") else { return nil }
        return identifiers[key(for: unnumbered)]
    }

    /// Without case, spaces or punctuation, and with `&` spelled out.
    private static func key(for name: String) -> String {
        let spelled = name.replacing("&", with: "and")
        let significant = spelled.utf8.filter { $0.isLetter || $0.isDigit || $0 == "+" || $0 == "-" }
        return String(utf8: significant.map(\.lowercased))
    }
}

/// Knows Outlook's label for a zone in another language or spelling, by its offset and a city.
final class TranslatedLabels: Sendable {
    /// A Windows zone, and the places in its label as ``words(of:)`` spells them.
    private struct Candidate {
        let identifier: String
        let places: Set<String>
    }

    /// The languages in which Foundation is asked for the names of cities.
    private static let languages = [
        "ar", "bg", "cs", "da", "de", "el", "es", "fi", "fr", "he", "hu", "it", "ja", "ko", "nb", "nl", "pl", "pt",
        "ro",
        "ru", "sv", "th", "tr", "uk", "zh-Hans", "zh-Hant",
    ]
    /// Parts of labels that do not tell one zone from its neighbours.
    private static let vaguePlaces: Set = ["US", "East"]

    private let translatedByOffset = Mutex<[Int: [Candidate]]>([:])

    /// The IANA name of the Windows zone that has the offset of `name`, and most of its cities.
    func identifier(for name: OffsetName) -> String? {
        let label = Self.words(of: name.label)
        let zones = WindowsZones.all.filter { $0.offset == name.seconds }

        // Most labels have a city that is spelled as in English, and loading other languages takes a while.
        let english = zones.map { zone in
            Candidate(identifier: zone.identifier, places: Set(Self.places(in: zone.label).map(Self.words(of:))))
        }
        if let identifier = Self.best(of: english, for: label) {
            return identifier
        }

        let translated = translatedByOffset.withLock { known in
            let candidates = known[name.seconds] ?? Self.translated(zones)
            known[name.seconds] = candidates
            return candidates
        }
        return Self.best(of: translated, for: label)
    }

    /// The one whose places make up most of the label.
    private static func best(of candidates: [Candidate], for label: String) -> String? {
        var best: String?
        var bestMatch = 0
        for candidate in candidates {
            let match = candidate.places.filter { label.contains($0) }.joined().count
            if match > bestMatch {
                best = candidate.identifier
                bestMatch = match
            }
        }
        return best
    }

    private static func places(in englishLabel: String) -> [String] {
        let places = englishLabel.split { ",()&".contains($0) }.map { String($0).trimmed }
        return places.filter { !$0.isEmpty && !vaguePlaces.contains($0) }
    }

    /// In lower case and without accents or punctuation, with a space before and after each word.
    private static func words(of text: String) -> String {
        let plain = text.folding(options: [.diacriticInsensitive, .caseInsensitive], locale: nil)
        return " " + plain.split { !$0.isLetter && !$0.isNumber }.joined(separator: " ") + " "
    }

    /// Foundation has a name in each language for the cities that IANA zones are called after.
    private static func translated(_ zones: [WindowsZones.Row]) -> [Candidate] {
        let formatters = languages.map { language in
            let formatter = DateFormatter()
            formatter.locale = Locale(identifier: language)
            formatter.dateFormat = "VVV"
            return formatter
        }

        return zones.map { zone in
            var names: Set<String> = []
            for city in cityZones(of: zone) {
                for formatter in formatters {
                    formatter.timeZone = city
                    names.insert(words(of: formatter.string(from: Date(timeIntervalSince1970: 0))))
                }
            }
            return Candidate(identifier: zone.identifier, places: names)
        }
    }

    private static func cityZones(of zone: WindowsZones.Row) -> [TimeZone] {
        let endings = places(in: zone.label).map { "/" + $0.replacing(" ", with: "_") }
        var identifiers = TimeZone.knownTimeZoneIdentifiers.filter { endings.contains(where: $0.hasSuffix) }
        if !zone.identifier.hasPrefix("Etc/") {
            identifiers.append(zone.identifier)
        }
        return identifiers.compactMap(TimeZone.init(identifier:))
    }
}
