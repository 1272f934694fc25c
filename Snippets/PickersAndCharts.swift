// The manual's examples of pickers that change, and of a line chart. It writes chart.svg.

import CalKit
import Foundation

// snippet.settings
var picker = DateWheels(date: Date(), zone: .utc, locale: .posix, minimum: Date(), minuteInterval: 5)
picker.setLocale(CalendarLocale(identifier: "he_IL"))
let change = picker.setMode(.date)
print(change.changesLayout, change.reloadedWheels, picker.validDates)
print(picker.displayOrder.map { picker.columns[$0] })
// snippet.end

// snippet.digits
var length = DigitWheels(.minutesSeconds, rounding: 683.7, isCyclic: false)
print(length.text, length.wheels.map(\.rowCount))  // 11:24 [6, 10, 1, 6, 10]
length.setValue(rounding: 59.2, rule: .up)
print(length.text, DigitFormat.decimal.rounded(10.5573))  // 01:00 10.56
// snippet.end

// snippet.chart
let points = [CGPoint(x: 1, y: -2.5), CGPoint(x: 3, y: 11), CGPoint(x: 2, y: 4)]
let chart = LineChart(points, title: "Temperature", unit: "°C")
try chart.drawing().svg.write(toFile: "chart.svg", atomically: true, encoding: .utf8)
// snippet.end
