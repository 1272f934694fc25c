import CalKit
import CalTerminal

extension Command {
    static let stats: Command = Command(
        name: "stats",
        summary: "Chart the busy hours of each day",
        operands: .date("[MONTH|YEAR]"),
        options: Option.drawing,
        details: "Events that overlap count once.",
        example: "stats 2014-09 --svg busy.svg",
        run: chartBusyHours
    )
}

private func chartBusyHours(_ context: Context) throws {
    let period = try context.operandPeriod() ?? .day(context.today)
    let locale = try context.locale
    let system = try context.system

    let months = period.months(in: system)
    let days = months[0].firstDay...months[months.count - 1].lastDay
    let loads = try context.agenda(for: days).loads
    let title = "Busy hours, " + name(of: months, in: locale)

    let chart = BusyChart(loads, title: title, locale: locale, system: system)
    let isDrawn = try context.writeDrawing(chart.drawing)
    if context.wantsJSON {
        try context.console.write(jsonArray: loads, JSON.init(load:))
    } else if !isDrawn {
        try context.console.write(context.presentation.chart(loads, title: title, system: system))
    }
}

/// `months` are one month or a whole year.
private func name(of months: [Month], in locale: CalendarLocale) -> String {
    guard months.count == 1 else { return locale.yearTitle(of: months[0]) }
    return locale.title(of: months[0])
}

extension JSON {
    fileprivate init(load: DayLoad) {
        self = [
            "date": .string(load.day.description),
            "busyMinutes": .number(load.busyMinutes),
            "eventCount": .number(load.eventCount),
        ]
    }
}
