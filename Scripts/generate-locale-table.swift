// Prints Sources/CalDates/Locale/LocaleTable+Text.swift: what Foundation says of the locales that glibc supports.
// It needs Debian's `locales`. Run it with `swift Scripts/generate-locale-table.swift`.

import Foundation

let supportedLocalesPath: String = "/usr/share/i18n/SUPPORTED"
let scriptsByModifier: [String: String] = ["latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"]
let templates: [String] = ["LLLL", "y", "yMMMM", "yMMMMEEEEd", "MMMEd", "MMMd", "yMMMd", "yMMMMd", "yMd", "Hm", "hm"]
/// The fields that are asked for outside any template.
let loneFields: [String] = ["ccc", "cccc", "ccccc", "cccccc", "a"]

/// The values for each key.
typealias Entry = [String: [String]]

var gregorian: Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
}

func date(month: Int = 6, day: Int = 1, hour: Int = 12) -> Date {
    gregorian.date(from: DateComponents(year: 2014, month: month, day: day, hour: hour)) ?? .now
}

/// From Sunday on.
var week: [Date] { (1...7).map { date(day: $0) } }

/// A date for each name that a field has. None for a field that is a number.
func samples(of field: String) -> [Date] {
    switch field.first {
    case "M" where field.count > 2, "L" where field.count > 2: (1...12).map { date(month: $0) }
    case "E", "c": week
    case "a": [date(hour: 3), date(hour: 15)]
    default: []
    }
}

func fields(in pattern: String) -> [String] {
    pattern.replacing(#/'[^']*'/#, with: " ").matches(of: #/([A-Za-z])\1*/#).map { String($0.0) }
}

func conventions(of identifier: String) -> Entry {
    let locale = Locale(identifier: identifier)
    var calendar = gregorian
    calendar.locale = locale

    let weekend = (1...7).filter { calendar.isDateInWeekend(week[$0 - 1]) }.map(String.init).joined()
    // Foundation takes the clock from the region alone, but Canada has 24 hours in French.
    let has24Hours = [.zeroToTwentyThree, .oneToTwentyFour].contains(locale.hourCycle) || identifier == "fr_CA"
    let isRightToLeft = locale.language.characterDirection == .rightToLeft
    let values = [
        String(calendar.firstWeekday), String(calendar.minimumDaysInFirstWeek), weekend,
        has24Hours ? "24" : "12", isRightToLeft ? "rtl" : "ltr",
    ]
    return ["conventions": values]
}

func entry(for identifier: String) -> Entry {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "\(identifier)@calendar=gregorian;numbers=latn")
    formatter.calendar = gregorian
    formatter.timeZone = .gmt

    let patterns = templates.map {
        DateFormatter.dateFormat(fromTemplate: $0, options: 0, locale: formatter.locale) ?? $0
    }
    var entry = conventions(of: identifier)
    entry["patterns"] = patterns

    for field in loneFields + patterns.flatMap(fields(in:)) where !samples(of: field).isEmpty {
        formatter.dateFormat = field
        entry[field] = samples(of: field).map(formatter.string(from:))
    }
    return entry
}

/// The locales of each language, as Foundation spells them. The language itself is among them.
func identifiersByLanguage() throws -> [String: Set<String>] {
    let available = Set(Locale.availableIdentifiers)
    let nameParts = #/(?<language>[a-z]+)(?<region>_[A-Z]+)?[^@ ]*(?:@(?<modifier>\w+))?/#
    var identifiers: [String: Set<String>] = [:]

    for line in try String(contentsOfFile: supportedLocalesPath, encoding: .utf8).split(separator: "\n") {
        guard let name = line.prefixMatch(of: nameParts), available.contains(String(name.language)) else { continue }

        var stem = String(name.language)
        if let script = scriptsByModifier[String(name.modifier ?? "")], available.contains("\(stem)_\(script)") {
            stem += "_" + script
        }
        let spellings = [String(name.language), stem, stem + (name.region ?? "")]
        identifiers[String(name.language), default: []].formUnion(spellings)
    }
    return identifiers
}

/// Characters that cannot be seen, or told from a space, are written as escapes.
func literal(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
        let isHidden = scalar.properties.isWhitespace || scalar.properties.generalCategory == .format
        guard scalar == "\\" || (isHidden && scalar != " ") else { return String(scalar) }
        return "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
    }.joined()
}

/// Keys that have the same values share a line.
func lines(of entry: Entry) -> [String] {
    let keysByValues = Dictionary(grouping: entry.keys.sorted()) { entry[$0, default: []].joined(separator: "|") }
    return keysByValues.map { values, keys in keys.joined(separator: " ") + "=" + literal(values) }.sorted()
}

/// The language's own paragraph, and one for each set of differences from it.
func paragraphs(of language: String, identifiers: Set<String>) -> [String] {
    let base = entry(for: language)
    let identifiersByDifference = Dictionary(grouping: identifiers.sorted()) { identifier in
        entry(for: identifier).filter { base[$0.key] != $0.value }
    }

    let groups = identifiersByDifference.sorted { $0.value[0] < $1.value[0] }
    return groups.map { difference, identifiers in
        let heading = identifiers.map { "[\($0)]" }.joined(separator: " ")
        let body = lines(of: difference.isEmpty ? base : difference)
        return ([heading] + body).map { "        " + $0 }.joined(separator: "\n")
    }
}

let table: [String] = try identifiersByLanguage().sorted { $0.key < $1.key }.flatMap(paragraphs)
print(
    """
    // Generated by Scripts/generate-locale-table.swift from Foundation's copy of the Unicode CLDR.
    // The data is © Unicode, Inc., and is used under the Unicode License: https://www.unicode.org/license.txt

    extension LocaleTable {
        /// The templates that each line of `patterns` answers, in order.
        static let templates: [String] = [
            \(templates.map { "\"\($0)\"" }.joined(separator: ", ")),
        ]

        static let text: StaticString = \"""
    \(table.joined(separator: "\n\n"))
            \"""
    }
    """)
