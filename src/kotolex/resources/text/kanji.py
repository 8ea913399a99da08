"""Radicals, and old and variant kanji, each with the form in use today.

Forms that NFKC unifies are left out. ``training/kanji_forms.py`` takes the rest from Unicode's
tables, which do not record Japan's own reforms; those are listed here.
"""

from pathlib import Path

UNICODE_FORMS_FILE = Path(__file__).parent.parent / "data" / "kanji-forms.txt"
_PAIRS = """
亞亜 惡悪 壓圧 圍囲 爲為 醫医 壹壱 稻稲 飮飲 隱隠 營営 榮栄 衞衛 驛駅 悅悦 閱閲 圓円 緣縁 艷艶 鹽塩
奧奥 應応 橫横 歐欧 毆殴 櫻桜 黃黄 溫温 穩穏 假仮 價価 畫画 會会 壞壊 懷懐 繪絵 槪概 擴拡 殼殻 覺覚
學学 嶽岳 樂楽 渴渇 罐缶 卷巻 陷陥 勸勧 寬寛 關関 歡歓 觀観 氣気 歸帰 龜亀 僞偽 戲戯 犧犠 舊旧 據拠
擧挙 虛虚 峽峡 挾挟 狹狭 鄕郷 曉暁 區区 驅駆 勳勲 薰薫 徑径 莖茎 惠恵 揭掲 溪渓 經経 螢蛍 輕軽 繼継
鷄鶏 藝芸 擊撃 缺欠 硏研 縣県 儉倹 劍剣 險険 圈圏 檢検 獻献 權権 顯顕 驗験 嚴厳 吳呉 娛娯 廣広 效効
恆恒 鑛鉱 號号 國国 黑黒 碎砕 濟済 齋斎 歲歳 劑剤 雜雑 參参 棧桟 蠶蚕 慘惨 產産 贊賛 殘残 絲糸 齒歯
兒児 辭辞 濕湿 實実 寫写 舍舎 釋釈 壽寿 收収 從従 澁渋 獸獣 縱縦 肅粛 處処 緖緒 敍叙 將将 稱称 涉渉
燒焼 證証 奬奨 條条 狀状 乘乗 淨浄 剩剰 疊畳 繩縄 壤壌 孃嬢 讓譲 釀醸 觸触 囑嘱 眞真 寢寝 愼慎 盡尽
圖図 粹粋 醉酔 穗穂 隨随 髓髄 樞枢 數数 瀨瀬 聲声 齊斉 靜静 稅税 竊窃 攝摂 說説 絕絶 專専 淺浅 戰戦
踐践 錢銭 潛潜 纖繊 禪禅 雙双 壯壮 爭争 莊荘 搜捜 插挿 巢巣 曾曽 瘦痩 裝装 總総 騷騒 增増 藏蔵 臟臓
卽即 屬属 續続 墮堕 對対 體体 帶帯 滯滞 臺台 瀧滝 擇択 澤沢 脫脱 擔担 單単 膽胆 團団 斷断 彈弾 遲遅
癡痴 蟲虫 晝昼 鑄鋳 廳庁 徵徴 聽聴 敕勅 鎭鎮 遞逓 鐵鉄 點点 轉転 傳伝 燈灯 當当 黨党 盜盗 鬭闘 德徳
獨独 讀読 屆届 貳弐 惱悩 腦脳 霸覇 拜拝 廢廃 賣売 麥麦 發発 髮髪 拔抜 晚晩 蠻蛮 祕秘 濱浜 甁瓶 拂払
佛仏 倂併 竝並 餠餅 邊辺 變変 辨弁 瓣弁 辯弁 步歩 舖舗 寶宝 豐豊 沒没 飜翻 每毎 萬万 滿満 麵麺 默黙
彌弥 譯訳 藥薬 與与 豫予 餘余 譽誉 搖揺 樣様 謠謡 來来 賴頼 亂乱 覽覧 龍竜 兩両 獵猟 綠緑 淚涙 壘塁
禮礼 勵励 戾戻 靈霊 齡齢 曆暦 歷歴 戀恋 鍊錬 爐炉 勞労 郞郎 樓楼 錄録 灣湾 戶戸 內内 靑青 淸清 姬姫
髙高 﨑崎 嵜崎 邉辺 嶋島 嶌島 冨富 峯峰 濵浜 𠮷吉 槇槙 檜桧 鷗鴎 藪薮 籠篭 遙遥 堯尭 巖巌 祿禄
亙亘 聰聡 晉晋 彥彦 凜凛 蘆芦 禰祢 禱祷 驒騨 頰頬 剝剥 𠮟叱 塡填 嚙噛 摑掴 醬醤 蠟蝋 繡繍 蟬蝉 鹼鹸
顚顛 攪撹 壺壷 頸頚 灌潅 鶯鴬 鰺鯵 蠣蛎 竈竃 諫諌 礦鉱 濤涛 檮梼 儘侭 邇迩 蠅蝿 賤賎 潑溌 醱醗 焰焔
俠侠 軀躯 麴麹 屢屡 蔣蒋 搔掻 簞箪 囊嚢 萊莱 瀆涜 啞唖 吞呑 噓嘘 繫繋 莵菟 圡土 舘館 恠怪 裡裏
"""


def _table(pairs: str) -> dict[int, str]:
    return {ord(pair[0]): pair[1] for pair in pairs.split()}


_radicals, _variants = UNICODE_FORMS_FILE.read_text(encoding="utf-8").splitlines()
RADICALS = _table(_radicals)
"""Look-alikes that come with text copied from a PDF."""
OLD_FORMS = _table(_PAIRS)
MODERN_KANJI = _table(_variants) | OLD_FORMS
