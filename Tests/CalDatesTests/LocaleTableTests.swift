import Foundation
import Testing

@testable import CalDates

/// If a new toolchain's CLDR makes these fail, run `Scripts/generate-locale-table.swift`.
struct LocaleTableTests {
    private static let identifiers: [String] = LocaleTable.text.description.matches(of: /\[(\w+)\]/).map {
        String($0.1)
    }

    /// Every month and weekday, days of one digit and of two, and years that Foundation takes for Julian.
    private static let days: [Day] =
        (0..<14).map { Day(2014, 1, 3) + 29 * $0 } + [Day(1, 1, 1), Day(1582, 10, 10), Day(9999, 12, 31)]

    @Test func theTableSaysWhatFoundationSays() {
        for identifier in Self.identifiers {
            let fromTable = CalendarLocale(identifier: identifier)
            let fromFoundation = CalendarLocale(Locale(identifier: identifier))

            #expect(fromTable == fromFoundation, "\(identifier)")
            #expect(Array(text(in: fromTable).utf8) == Array(text(in: fromFoundation).utf8), "\(identifier)")
        }
    }

    @Test func everyDateInTheTableIsWrittenWithoutFoundation() throws {
        for identifier in Self.identifiers {
            let entry = try #require(LocaleTable.entry(for: identifier))
            let patterns = LocaleTable.templates.filter { !$0.contains("m") }.map(entry.pattern(forTemplate:))

            #expect(entry.conventions != nil, "\(identifier)")
            for pattern in patterns + ["ccc cccc ccccc cccccc"] {
                #expect(entry.text(for: Self.days[0], pattern: try #require(pattern)) != nil, "\(identifier)")
            }
        }
    }

    @Test func commonLocalesAreInTheTable() {
        let common = ["en_US", "en_GB", "de_AT", "pt_BR", "zh_TW", "ar_EG", "sr_Latn_RS", "fr"]
        #expect(Set(common).isSubset(of: Self.identifiers))
    }

    @Test(arguments: ["en_DE", "de] [de_BE", "de_", "", "DE"])
    func otherNamesAreNot(name: String) {
        #expect(LocaleTable.entry(for: name) == nil)
    }

    @Test func whatTheTableLacksComesFromFoundation() {
        #expect(CalendarLocale(identifier: "en_DE").firstWeekday == .monday)

        let tishri = Month(containing: Day(2014, 9, 25), in: .hebrew)
        #expect(CalendarLocale(identifier: "de_DE").name(of: tishri) == "Tischri")
    }

    /// All that a locale writes of Gregorian dates.
    private func text(in locale: CalendarLocale) -> String {
        var texts = LocaleTable.templates.compactMap { locale.pattern(forTemplate: $0, in: .gregorian) }

        let lengths: [CalendarLocale.NameLength] = [.narrow, .short, .abbreviated, .full]
        for weekday in Weekday.allCases {
            texts += lengths.map { locale.name(of: weekday, length: $0) }
        }

        for day in Self.days {
            let month = Month(containing: day)
            texts += [locale.name(of: month), locale.title(of: month), locale.yearTitle(of: month)]
            texts += [locale.title(of: day), locale.shortTitle(of: day), locale.dayAndMonth(of: day)]
            texts.append(locale.gregorianTitle(of: Month(containing: day, in: .hebrew)) ?? "")
        }

        var locale = locale
        for uses24HourClock in [false, true] {
            locale.uses24HourClock = uses24HourClock
            texts += [0, 21].map { locale.clockTime(WallTime(Self.days[0], hour: $0, minute: 5)) }
        }
        texts += [false, true].map(locale.dayPeriod(isAfternoon:))
        return texts.joined(separator: "\n")
    }
}
