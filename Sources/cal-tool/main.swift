import CalKit
import Foundation

print(
    Day(2014, 9, 2), Month(containing: Day(2014, 9, 25), in: .hebrew).firstDay,
    CalendarLocale(identifier: "de").title(of: Month(2014, 10)))
