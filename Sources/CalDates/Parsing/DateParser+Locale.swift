import CalSupport
import Foundation

/// What a sentence may take from the locale: its names, its order of day and month, and its clock.
extension DateParser {
    /// Words of the locale in lower case, each with the English one that it means.
    package struct Vocabulary {
        /// Months, weekdays, and words such as "tomorrow".
        package var names: [String: String] = [:]
        /// Short weekdays, which are often other words too.
        package var shortWeekdays: [String: String] = [:]
    }

    package var uses24HourClock: Bool { present?.locale.uses24HourClock ?? true }

    /// Whether `3/4` is the third of April. It is `nil` if the locale does not say.
    package var putsDayFirst: Bool? {
        present?.locale.pattern(forTemplate: "Md", in: .gregorian)?.first { "dML".contains($0) }.map { $0 == "d" }
    }

    /// It is empty for English.
    package var vocabulary: Vocabulary {
        guard let locale = present?.locale, locale.name(of: Weekday.monday) != Weekday.monday.englishName else {
            return Vocabulary()
        }

        func key(_ name: String) -> String {
            name.lowercased().trimmingCharacters(in: .punctuationCharacters)
        }
        var vocabulary = Vocabulary()
        for (number, english) in zip(1..., EnglishNames.months) {
            // Beside a day, a month may have another case or a short form.
            let day = Day(2014, number, 15)
            let besideDay = (locale.dayAndMonth(of: day) + " " + locale.title(of: day)).split(separator: " ")
            let forms = besideDay.map { key(String($0)) }.filter { $0.count > 2 && $0.allSatisfy(\.isLetter) }

            for form in forms + [key(locale.name(of: day.month))] {
                vocabulary.names[form] = english.lowercased()
            }
        }
        for weekday in Weekday.allCases {
            vocabulary.names[key(locale.name(of: weekday))] = weekday.englishName.lowercased()
            vocabulary.shortWeekdays[key(locale.name(of: weekday, length: .abbreviated))] = weekday.englishName
                .lowercased()
        }
        vocabulary.names = vocabulary.names.filter {
            vocabulary.shortWeekdays[$0.key] == nil || $0.value.hasSuffix("day")
        }

        for (days, english) in [(-1, "yesterday"), (0, "today"), (1, "tomorrow"), (2, "overmorrow")] {
            let style = Date.AnchoredRelativeFormatStyle(
                anchor: Zone.utc.date(at: WallTime(today + days, hour: 12)), allowedFields: [.day],
                presentation: .named,
                locale: Locale(identifier: locale.identifier), calendar: CalendarSystem.gregorian.calendar)
            vocabulary.names[key(style.format(Zone.utc.date(at: WallTime(today, hour: 12))))] = english
        }
        return vocabulary
    }

    /// The zone of a city or a country that the tz database names, such as `new york`.
    package func zone(ofPlace place: String, inRegions regions: [String]) -> Zone? {
        let database = present?.zones.database ?? ZoneDatabase()
        let name = place.split(separator: " ").map(\.capitalized).joined(separator: "_")
        return (regions.map { "\($0.capitalized)/\(name)" } + [name]).lazy.compactMap(database.find).first
    }
}
