import Foundation

/// What a locale says of weeks, the clock and the direction of text.
struct LocaleConventions {
    let firstWeekday: Weekday
    let minimumDaysInFirstWeek: Int
    let weekend: Set<Weekday>
    let uses24HourClock: Bool
    let isRightToLeft: Bool
}

extension LocaleConventions {
    init(_ locale: Locale) {
        var calendar = Calendar(identifier: .gregorian)
        calendar.locale = locale
        calendar.timeZone = .gmt

        firstWeekday = Weekday(rawValue: calendar.firstWeekday) ?? .sunday
        minimumDaysInFirstWeek = calendar.minimumDaysInFirstWeek

        let anyWeek = Day(2014, 9, 1)...Day(2014, 9, 7)
        weekend = Set(anyWeek.filter { calendar.isDateInWeekend($0.noonUTC) }.map(\.weekday))

        // Foundation takes the clock from the region alone, but Canada has 24 hours in French.
        uses24HourClock =
            [.zeroToTwentyThree, .oneToTwentyFour].contains(locale.hourCycle) || locale.identifier == "fr_CA"
        isRightToLeft = locale.language.characterDirection == .rightToLeft
    }
}
