import { common as english } from '../en/common.ts';
import { formatRange } from '../format.ts';
import { counted } from './counted.ts';

export const common: typeof english = {
  product: 'Nightwalk',
  close: '关闭',
  cancel: '取消',
  retry: '重试',
  range: formatRange,
  steps: (count) => counted(count, '步'),
  files: (count) => counted(count, '个文件'),
  folders: (count) => counted(count, '个文件夹'),
  visits: (count) => counted(count, '次访问'),
  failures: (count) => counted(count, '次失败'),
  lineCount: (count) => counted(count, '行'),
  lines: (ranges) => `第 ${ranges.slice(0, 3).map(formatRange).join('、')} 行${ranges.length > 3 ? '等' : ''}`,
  touch: { edit: '已编辑', read: '已读取', hit: '已搜到', unvisited: '未访问', outside: '外部' },
  harness: english.harness,
  untitled: '无标题会话',
  sidecar: {
    lost: '与 Nightwalk 的连接已断开。',
    down: {
      editor: 'Nightwalk 已停止，恢复后回放将继续。',
      browser: 'Nightwalk 已停止。此回放仍可播放；其他操作需要重新启动 Nightwalk。',
    },
  },
  opening: {
    log: '正在读取会话…',
    map: '正在布置城市…',
    failed: '无法打开',
    demo: '回放演示',
    crashed: '无法显示',
  },
  root: {
    missing: '存储库已不在会话当时的位置，地图上只有会话涉及的文件。',
    unnamed: '此日志没有记录存储库，地图上只有会话涉及的文件。',
    proposed: '此日志来自别处。信任它所指的文件夹后，才能打开其中的文件。',
    partial: '此文件夹太大，无法完整绘制。会话涉及的文件都在地图上。',
    locate: '查找存储库…',
    trust: '信任此文件夹',
    question: '存储库现在在哪里？',
    field: '文件夹',
    confirm: '使用此文件夹',
    noFolder: (path) => `文件夹 ${path} 不存在。请输入完整路径。`,
    closed: '找到并信任存储库后，才能打开文件。',
  },
};
