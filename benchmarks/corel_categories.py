"""Corel5k's 50 categories in other words, and in other languages. Model-written."""

_TABLE = """
Egypt, pyramids | land of the pharaohs | Égypte | Ägypten
African animals | safari game | animaux d'Afrique | afrikanische Tiere
Alaskan wildlife | wild creatures of Alaska | faune de l'Alaska | Tierwelt Alaskas
Arabian horses | purebred mares and stallions | chevaux arabes | Araberpferde
California coasts | the Pacific shoreline | côtes de Californie | Küste Kaliforniens
Canadian Rockies | mountains of western Canada | Rocheuses canadiennes | kanadische Berge
Death Valley | the Mojave desert | vallée de la Mort | Tal des Todes
Denmark | a Danish holiday | Danemark | Dänemark
English country gardens | cottage flowerbeds in England | jardins anglais | englische Landgärten
Galapagos wildlife | animals of Darwin's islands | faune des Galápagos | Tiere der Galapagosinseln
Greek isles | Aegean islands | îles grecques | griechische Inseln
Hawaii | Honolulu and Maui | Hawaï | Urlaub auf Hawaii
Himalayan temples and people | Tibetan monasteries | temples de l'Himalaya | Tempel im Himalaya
Holland | the Netherlands | Pays-Bas | Niederlande
Hong Kong | Kowloon | voyage à Hong Kong | Hongkong
Ireland | an Irish journey | Irlande | Irland
Israel | the Holy Land | Terre sainte | Heiliges Land
Los Angeles | Hollywood | ville de Los Angeles | Stadt Los Angeles
Mayan and Aztec ruins | ancient Mexican sites | ruines mayas et aztèques | Ruinen der Maya
Namibia | south-west Africa | Namibie | Reise nach Namibia
Nepal | around Kathmandu | Népal | Reise durch Nepal
New York City | Manhattan | ville de New York | Stadt New York
North American deer | stags and does | cerfs d'Amérique du Nord | nordamerikanische Hirsche
North American wildlife | wild animals of the USA | faune nord-américaine | Wildtiere Nordamerikas
Peru | the Peruvian Andes | Pérou | Reise nach Peru
Scotland | the Scottish Highlands | Écosse | Schottland
Spain | Spanish towns | Espagne | Spanien
Sweden | a Swedish summer | Suède | Schweden
Thailand | Bangkok and Siam | Thaïlande | Urlaub in Thailand
Zimbabwe | former Rhodesia | voyage au Zimbabwe | Simbabwe
air shows | aerobatic displays | meetings aériens | Flugschau
auto racing | motor sport | course automobile | Autorennen
beaches | at the seaside | plages | Strände
bears | grizzlies and their kin | ours | Bären
bridges | viaducts and river crossings | ponts | Brücken
flowers | blossoms | fleurs | Blumen
foxes and coyotes | wild canines | renards et coyotes | Füchse und Kojoten
ice and frost | frozen winter details | glace et givre | Eis und Raureif
indigenous people | native tribes | peuples autochtones | Ureinwohner
military aviation | air force warplanes | aviation militaire | Militärflugzeuge
nesting birds | chicks being raised | oiseaux au nid | brütende Vögel
plants | flora | plantes | Pflanzen
polar bears | white bears of the Arctic | ours polaires | Eisbären
public gardens | botanical parks | jardins publics | öffentliche Gärten
steam trains | old railway engines | trains à vapeur | Dampfzüge
sunrises and sunsets | dawn and dusk | levers et couchers de soleil | Sonnenuntergänge
swimming | races in the pool | natation | Schwimmen
tigers | big striped cats | tigres | Tiger in freier Wildbahn
tropical islands | palm-fringed atolls | îles tropicales | tropische Inseln
underwater reefs | scuba diving among corals | récifs sous-marins | Korallenriffe
"""

_ROWS = [line.split(" | ") for line in _TABLE.strip().splitlines()]
REWORDED = {
    name: {row[0]: row[column] for row in _ROWS}
    for column, name in enumerate(["other words", "French", "German"], 1)
}
