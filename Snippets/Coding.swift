// The example of the page on saving and sending values. Run it where there is a `samples` folder.

import CalKit
import Foundation

let file = try ICSFile(contentsOf: URL(filePath: "samples"))
let today = Day(2014, 9, 10)

// snippet.coding
let data = try JSONEncoder().encode(file.series(touching: today...today))

let decoder = JSONDecoder()
decoder.userInfo[.zoneDatabase] = ZoneDatabase()
var copy = ICSFile()
for series in try decoder.decode([EventSeries].self, from: data) {
    try copy.save(series)
}
// snippet.end
