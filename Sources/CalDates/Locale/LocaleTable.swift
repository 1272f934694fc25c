import CalSupport

/// What Foundation says of the Gregorian calendar in the locales that people commonly have. Asking Foundation itself
/// starts ICU, which takes longer than most commands.
///
/// The text has a paragraph for each language, and then one for each set of its locales that differ from it. A
/// paragraph names its locales in brackets, and goes on with lines such as `LLLL MMMM=Januar|Februar|…`.
enum LocaleTable {
    /// All that the table has of one locale.
    struct Entry: Sendable {
        private var valuesByKey: [String: [String]] = [:]

        /// The first weekday, the fewest days in the first week, the weekend's days, the clock, and the direction.
        var conventions: LocaleConventions? {
            guard let values = valuesByKey["conventions"], values.count == 5 else { return nil }
            return LocaleConventions(
                firstWeekday: Int(values[0]).flatMap(Weekday.init) ?? .sunday,
                minimumDaysInFirstWeek: Int(values[1]) ?? 1,
                weekend: Set(values[2].utf8.compactMap { Weekday(rawValue: Int($0 - UInt8(ascii: "0"))) }),
                uses24HourClock: values[3] == "24",
                isRightToLeft: values[4] == "rtl")
        }

        func pattern(forTemplate template: String) -> String? {
            templates.firstIndex(of: template).flatMap { valuesByKey["patterns"]?[$0] }
        }

        /// The names that a field such as `MMM` stands for, from January, from Sunday or from the morning on.
        func names(ofField field: String) -> [String]? {
            valuesByKey[field]
        }

        fileprivate mutating func read(_ paragraph: UnsafeRawBufferPointer) {
            for line in String(utf8: paragraph).fields(separatedBy: "\n").dropFirst() {
                let sides = line.fields(separatedBy: "=")
                let values = sides[1].fields(separatedBy: "|")
                for key in sides[0].fields(separatedBy: " ") {
                    valuesByKey[key] = values
                }
            }
        }
    }

    /// Whether it has that locale, language, or language and script, spelled as Foundation spells them.
    static func has(_ identifier: String) -> Bool {
        paragraph(naming: identifier) != nil
    }

    static func entry(for identifier: String) -> Entry? {
        let language = identifier.fields(separatedBy: "_")[0]
        guard let own = paragraph(naming: identifier), let base = paragraph(naming: language) else { return nil }

        var entry = Entry()
        entry.read(base)
        let isBase = own.baseAddress.map { $0 + own.count } == base.baseAddress.map { $0 + base.count }
        if !isBase {
            entry.read(own)
        }
        return entry
    }

    /// From the identifier's place in a heading to the end of the paragraph.
    private static func paragraph(naming identifier: String) -> UnsafeRawBufferPointer? {
        guard !identifier.containsByte(where: { !$0.isLetter && $0 != "_" }) else { return nil }

        let whole = UnsafeRawBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount)
        guard let start = whole.firstOffset(ofText: "[\(identifier)]") else { return nil }

        let rest = UnsafeRawBufferPointer(rebasing: whole[start...])
        return UnsafeRawBufferPointer(rebasing: rest.prefix(rest.firstOffset(ofText: "\n\n") ?? rest.count))
    }
}

extension UnsafeRawBufferPointer {
    fileprivate func firstOffset(ofText text: String) -> Int? {
        var text = text
        return text.withUTF8 { firstOffset(of: UnsafeRawBufferPointer($0)) }
    }
}
